import { MedalistError } from '@medalist/core';
import { createIdsEncoder } from './chunks.ts';
import { addedToken } from './definition.ts';
import { createEncoder, type Encoding } from './encode.ts';
import {
  cover,
  type CoverOptions,
  type Texts,
  truncate,
  type TruncateOptions,
  type WindowOptions,
  windows,
} from './fit.ts';
import { readDefinition } from './folder.ts';
import { type ModelInput, templatesOf } from './template.ts';
import { loadSubwordModel } from './xenova.ts';

export interface Tokenizer {
  /** One more than the highest id, added tokens included: the embedding table needs this many rows. */
  vocabularySize: number;
  idOf: (token: string) => number | undefined;
  /** A text's ids, without special tokens. Much faster than `encode`. */
  ids: (text: string) => number[];
  /** A text's ids with offsets and word ids, without special tokens. */
  encode: (text: string) => Encoding;
  /** Text already split into words. Offsets count within each word; `emptyWords` lists those that gave no token. */
  encodeWords: (words: readonly string[]) => Encoding & { emptyWords: number[] };
  /** One model input from the ids of a text or a pair, cut to fit. */
  truncate: (texts: Texts, options: TruncateOptions) => ModelInput & { droppedTokens: number };
  /** One model input where the texts fit, and otherwise up to `maxWindows` over the longer one. */
  cover: (texts: Texts, options: CoverOptions) => { windows: ModelInput[]; droppedTokens: number };
  /** Model inputs that together hold every token of the last text. The first text of a pair is whole in each. */
  windows: (texts: Texts, options: WindowOptions) => ModelInput[];
}

function encodeWords(encode: Tokenizer['encode'], words: readonly string[]): ReturnType<Tokenizer['encodeWords']> {
  const encodings = words.map((word) => encode(word));
  return {
    ids: encodings.flatMap((encoding) => encoding.ids),
    charStarts: encodings.flatMap((encoding) => encoding.charStarts),
    charEnds: encodings.flatMap((encoding) => encoding.charEnds),
    wordIds: encodings.flatMap((encoding, wordId) => encoding.ids.map(() => wordId)),
    emptyWords: encodings.flatMap((encoding, wordId) => (encoding.ids.length === 0 ? [wordId] : [])),
  };
}

/**
 * Loads `tokenizer.json`, `vocab.txt` or `spm.model` from a local folder. Each of `addedTokens` is matched in the raw
 * text exactly as written, and takes the next free id unless the vocabulary has it.
 */
export async function loadTokenizer(
  folder: string,
  { addedTokens = [] }: { addedTokens?: readonly string[] } = {},
): Promise<Tokenizer> {
  const definition = await readDefinition(folder);
  const model = await loadSubwordModel(definition.model);
  const addedIds = new Map(definition.added_tokens.map((token) => [token.content, token.id]));
  const idOf = (token: string) => addedIds.get(token) ?? model.ids.get(token);
  let vocabularySize = 0;
  for (const id of [...model.ids.values(), ...addedIds.values()]) vocabularySize = Math.max(vocabularySize, id + 1);

  for (const content of addedTokens) {
    if (content === '') throw new MedalistError('config', 'An added token is empty. Remove it from the list.');
    if (addedIds.has(content)) continue;
    const id = idOf(content) ?? vocabularySize++;
    addedIds.set(content, id);
    definition.added_tokens.push(addedToken.parse({ id, content }));
  }

  const encode = createEncoder(definition, model);
  const templates = templatesOf(definition.post_processor);
  return {
    vocabularySize,
    idOf,
    ids: createIdsEncoder(definition, encode),
    encode,
    encodeWords: (words) => encodeWords(encode, words),
    truncate: (texts, options) => truncate(templates, texts, options),
    cover: (texts, options) => cover(templates, texts, options),
    windows: (texts, options) => windows(templates, texts, options),
  };
}
