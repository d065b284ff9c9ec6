import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { at, hashFile, MedalistError, messageOf } from '@medalist/core';
import { z } from 'zod';
import { type AddedToken, addedToken, type Definition, definition, problemsOf } from './definition.ts';
import { readSentencePiece } from './sentencepiece.ts';

const COMPANIONS = ['added_tokens.json', 'special_tokens_map.json', 'tokenizer_config.json'];

/** The names of the files that make up a folder's tokenizer. A copy of just these loads to the same tokenizer. */
export async function tokenizerFiles(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((cause: unknown) => {
    throw new MedalistError('model', `Cannot open ${folder}: ${messageOf(cause)}. Give a model's folder.`, { cause });
  });
  const main = ['tokenizer.json', 'vocab.txt', 'spm.model'].find((name) => names.includes(name));
  if (main === undefined) {
    throw new MedalistError(
      'model',
      `${folder} has neither tokenizer.json nor vocab.txt nor spm.model. Copy one from the model's repository, or write ` +
        'tokenizer.json in Python with AutoTokenizer.from_pretrained(FOLDER).save_pretrained(FOLDER).',
    );
  }
  return [main, ...COMPANIONS.filter((name) => names.includes(name))];
}

/** A SHA-256 over the names and bytes of the tokenizer's files, the same wherever the folder lies. */
export async function fingerprintTokenizer(folder: string): Promise<string> {
  const hash = createHash('sha256');
  for (const name of await tokenizerFiles(folder)) hash.update(`${name} ${await hashFile(join(folder, name))}\n`);
  return hash.digest('hex');
}

async function readText<T>(path: string, parse: (text: string) => T): Promise<T> {
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path)));
  } catch (cause) {
    throw new MedalistError('model', `Cannot read ${path}: ${messageOf(cause)}. Download or copy it again.`, { cause });
  }
}

async function readJson<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  const result = schema.safeParse(await readText<unknown>(path, JSON.parse));
  if (result.success) return result.data;
  throw new MedalistError(
    'model',
    `${path} is not a tokenizer that Medalist supports (${problemsOf(result.error)}). ` +
      'Choose a model with a WordPiece, byte-level BPE or Unigram tokenizer.',
  );
}

const tokenName = z.union([z.string(), z.object({ content: z.string() }).transform((token) => token.content)]);

const specialTokens = z.object({
  unk_token: tokenName.nullish(),
  cls_token: tokenName.nullish(),
  sep_token: tokenName.nullish(),
  pad_token: tokenName.nullish(),
  mask_token: tokenName.nullish(),
  additional_special_tokens: z.array(tokenName).nullish(),
});

const tokenizerSettings = specialTokens.extend({
  do_lower_case: z.boolean().optional(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().default(true),
  split_by_punct: z.literal(false).optional(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), addedToken.omit({ id: true })).default({}),
});

async function readCompanions(folder: string, names: readonly string[]) {
  const companion = async <Schema extends z.ZodType>(name: string, schema: Schema) =>
    names.includes(name) ? readJson(join(folder, name), schema) : schema.parse({});
  const settings = await companion('tokenizer_config.json', tokenizerSettings);
  return {
    settings: { ...(await companion('special_tokens_map.json', specialTokens)), ...settings },
    addedIds: await companion('added_tokens.json', z.record(z.string(), addedToken.shape.id)),
  };
}

type Companions = Awaited<ReturnType<typeof readCompanions>>;

/** BERT's special tokens and template, which DeBERTa shares, and the tokens that the companions add. */
function specialParts({ settings, addedIds }: Companions, vocab: Record<string, number>, path: string) {
  const required = (token: string): [string, number] => {
    const id = vocab[token];
    if (id !== undefined) return [token, id];
    const entry = path.endsWith('.txt') ? 'line' : 'piece';
    throw new MedalistError(
      'model',
      `${path} has no ${entry} "${token}". Use the ${basename(path)} that came with the model.`,
    );
  };
  const [unknown] = required(settings.unk_token ?? '[UNK]');
  const cls = required(settings.cls_token ?? '[CLS]');
  const sep = required(settings.sep_token ?? '[SEP]');

  const specialNames = [unknown, cls[0], sep[0], settings.pad_token ?? '[PAD]', settings.mask_token ?? '[MASK]'];
  specialNames.push(...(settings.additional_special_tokens ?? []));
  const added = new Map<string, AddedToken>();
  for (const content of [...specialNames, ...Object.keys(addedIds)]) {
    const id = addedIds[content] ?? vocab[content];
    const normalized = !specialNames.includes(content);
    if (id !== undefined) added.set(content, addedToken.parse({ id, content, normalized }));
  }
  for (const [id, token] of Object.entries(settings.added_tokens_decoder)) {
    added.set(token.content, { ...token, id: Number(id) });
  }
  return { unknown, added_tokens: [...added.values()], post_processor: { type: 'BertProcessing' as const, cls, sep } };
}

/** The definition that Transformers derives from BERT's `vocab.txt`. */
async function fromVocabulary(path: string, companions: Companions): Promise<Definition> {
  const { settings } = companions;
  const pieces = await readText(path, (text) => text.replace(/\r?\n$/, '').split(/\r?\n/));
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  const capitalised = pieces.find((piece) => /^[A-Z][a-z]+$/.test(piece));
  if (settings.do_lower_case === undefined && capitalised !== undefined) {
    throw new MedalistError(
      'model',
      `${path} holds capitals ("${capitalised}"), and nothing says whether the model is cased. ` +
        'Put {"do_lower_case": false} or {"do_lower_case": true} in tokenizer_config.json beside it.',
    );
  }
  const { unknown, ...special } = specialParts(companions, vocab, path);
  return {
    ...special,
    normalizer: [
      {
        type: 'BertNormalizer',
        clean_text: true,
        handle_chinese_chars: settings.tokenize_chinese_chars,
        strip_accents: settings.strip_accents,
        lowercase: settings.do_lower_case ?? true,
      },
    ],
    pre_tokenizer: [{ type: 'BertPreTokenizer' }],
    model: {
      type: 'WordPiece',
      vocab,
      unk_token: unknown,
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
    },
  };
}

/** DeBERTa's tokenizer: SentencePiece between BERT's special tokens. */
async function fromSentencePiece(path: string, companions: Companions): Promise<Definition> {
  const { normalizer, pre_tokenizer, model } = await readSentencePiece(path);
  const { do_lower_case: isLowerCase, mask_token: mask } = companions.settings;
  const vocab = Object.fromEntries(model.vocab.map(([piece], id) => [piece, id]));
  const { added_tokens, post_processor } = specialParts(companions, vocab, path);
  // DeBERTa-v3's mask is no piece. It takes the first free id.
  const content = mask ?? '[MASK]';
  if (!added_tokens.some((token) => token.content === content)) {
    const id = added_tokens.reduce((free, token) => Math.max(free, token.id + 1), model.vocab.length);
    added_tokens.push(addedToken.parse({ id, content }));
  }
  const lowering = isLowerCase ? [{ type: 'Lowercase' as const }] : [];
  return { added_tokens, normalizer: [...lowering, ...normalizer], pre_tokenizer, model, post_processor };
}

/** The checked definition of the tokenizer in a folder. */
export async function readDefinition(folder: string): Promise<Definition> {
  const names = await tokenizerFiles(folder);
  const path = join(folder, at(names, 0));
  if (names.includes('tokenizer.json')) return readJson(path, definition);
  const companions = await readCompanions(folder, names);
  return names.includes('vocab.txt') ? fromVocabulary(path, companions) : fromSentencePiece(path, companions);
}
