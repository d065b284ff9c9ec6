import { at } from '@medalist/core';
import type { Definition } from './definition.ts';
import { readDefinition } from './folder.ts';
import { templatesOf } from './template.ts';

/** What a tokenizer's ids stand for. Each list is indexed by id. */
export interface TokenTable {
  /** Empty for an id that no token has. */
  tokens: string[];
  /** 1 for a token that belongs to the same word as the one before it. */
  continuesWord: Uint8Array;
  /** 1 for a token that stands for no text, and for the unknown token. */
  isSpecial: Uint8Array;
  maskId: number | undefined;
}

/** BERT's special tokens, and what other models call them. */
export const SPECIAL_NAMES: ReadonlyMap<string, readonly string[]> = new Map([
  ['[PAD]', ['[PAD]', '<pad>']],
  ['[UNK]', ['[UNK]', '<unk>']],
  ['[CLS]', ['[CLS]', '<cls>', '<s>']],
  ['[SEP]', ['[SEP]', '<sep>', '</s>']],
  ['[MASK]', ['[MASK]', '<mask>']],
]);

/** The id of the token that does the job of BERT's `name`. */
export function specialId(tokens: readonly string[], name: string): number | undefined {
  return SPECIAL_NAMES.get(name)
    ?.map((token) => tokens.indexOf(token))
    .find((id) => id >= 0);
}

/** Punctuation is a word of its own, as it is for BERT. So is a token of a script that has no spaces to go by. */
const STARTS_INSIDE_WORD =
  /^(?:\p{M}|(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])[\p{L}\p{N}])/u;

/** In UTF-8, most symbols, Chinese characters and emoji begin with this byte or a higher one. */
const FIRST_SYMBOL_BYTE = 0xe2;

/** The inverse of byte-level BPE's alphabet. */
function byteOf(symbol: string): number {
  const code = symbol.charCodeAt(0);
  if (code < 0x100) return code;
  if (code <= 0x120) return code - 0x100;
  return code === 0x143 ? 0xad : code - 0x121 + 0x7f;
}

/** A token's text, with a space for a mark of a word's start, and U+FFFD for part of a character. */
export function spellerOf({ pre_tokenizer: steps }: Definition): (token: string) => string {
  if (steps.some((step) => step.type === 'ByteLevel'))
    return (token) => Buffer.from(Array.from(token, byteOf)).toString();
  const mark = steps.find((step) => step.type === 'Metaspace')?.replacement ?? ' ';
  return (token) => token.replaceAll(mark, ' ');
}

function continuationTest(definition: Definition): (token: string) => boolean {
  const { model } = definition;
  if (model.type === 'WordPiece') {
    const prefix = model.continuing_subword_prefix;
    return (token) => prefix !== '' && token.startsWith(prefix);
  }
  const spell = spellerOf(definition);
  return (token) => {
    const text = spell(token);
    return text.startsWith('\ufffd') ? byteOf(token) < FIRST_SYMBOL_BYTE : STARTS_INSIDE_WORD.test(text);
  };
}

export function tableOf(definition: Definition): TokenTable {
  const { model, added_tokens: added } = definition;
  const byId: (string | undefined)[] = [];
  if (model.type === 'Unigram') model.vocab.forEach(([token], id) => (byId[id] = token));
  else for (const [token, id] of Object.entries(model.vocab)) byId[id] = token;
  for (const { id, content } of added) byId[id] = content;
  const tokens = Array.from(byId, (token) => token ?? '');

  const continues = continuationTest(definition);
  const continuesWord = Uint8Array.from(tokens, (token) => Number(continues(token)));
  const names = new Set(['', ...[...SPECIAL_NAMES.values()].flat()]);
  const isSpecial = Uint8Array.from(tokens, (token) => Number(names.has(token)));
  for (const slot of templatesOf(definition.post_processor).pair) if ('id' in slot) isSpecial[slot.id] = 1;
  for (const { id, normalized } of added) {
    continuesWord[id] = 0;
    // Transformers normalizes the words that a user adds, and not their special tokens.
    isSpecial[id] = normalized ? at(isSpecial, id) : 1;
  }
  return { tokens, continuesWord, isSpecial, maskId: specialId(tokens, '[MASK]') };
}

export async function readTokenTable(folder: string): Promise<TokenTable> {
  return tableOf(await readDefinition(folder));
}
