import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { at, MedalistError, writeWhole } from '@medalist/core';
import { createIdsEncoder } from './chunks.ts';
import { definition } from './definition.ts';
import { createEncoder } from './encode.ts';
import { countIds, type TextStream } from './vocabulary-counts.ts';

/** Whole words only. With no `##` piece to spell it from, any other word becomes one [UNK]. */
export interface Vocabulary {
  /** By id: the special tokens, then the words from the commonest down. */
  tokens: string[];
  /** By id. That of [UNK] takes in every word that was left out. */
  counts: number[];
}

export interface VocabularyOptions {
  /** How often a word must occur. */
  minCount?: number;
  /** The most tokens, special ones included. */
  maxSize?: number;
  signal?: AbortSignal;
}

const SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];
const UNKNOWN_ID = SPECIAL_TOKENS.indexOf('[UNK]');
/** BERT's tokenizer makes a longer word [UNK] even if the vocabulary has it. */
const MAX_WORD_CHARACTERS = 100;

/** Stripping accents would also take the vowels out of Hindi and Thai. */
const SETTINGS = { do_lower_case: true, strip_accents: false, tokenize_chinese_chars: true };

/** The written tokenizer, except that each new word is added to `words` and takes that id. */
function growingEncoder(words: string[]): (text: string) => number[] {
  const pipeline = definition.parse({
    added_tokens: SPECIAL_TOKENS.map((content, id) => ({ id, content })),
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: SETTINGS.tokenize_chinese_chars,
      strip_accents: SETTINGS.strip_accents,
      lowercase: SETTINGS.do_lower_case,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    // These two stages are not run.
    model: { type: 'BPE', vocab: {}, merges: [] },
    post_processor: { type: 'BertProcessing', cls: ['', 0], sep: ['', 0] },
  });
  const ids = new Map<string, number>();
  function idOf(word: string): number {
    if (Array.from(word).length > MAX_WORD_CHARACTERS) return UNKNOWN_ID;
    const id = ids.get(word) ?? words.push(word) - 1;
    ids.set(word, id);
    return id;
  }
  const split = (word: string) => [{ id: idOf(word), end: word.length }];
  return createIdsEncoder(pipeline, createEncoder(pipeline, { ids, split }));
}

/**
 * Counts the lower-cased words of the texts. A punctuation mark or a Chinese character is a word. Words of equal count
 * go in the order of their UTF-16 units, so the order of the texts does not matter.
 */
export async function buildVocabulary(texts: TextStream, options: VocabularyOptions = {}): Promise<Vocabulary> {
  const { minCount = 2, maxSize = 30_000, signal } = options;
  const specialCount = SPECIAL_TOKENS.length;
  if (!(Number.isInteger(minCount) && minCount >= 1)) {
    throw new MedalistError('config', `A word's minimum count must be a whole number from 1 up, not ${minCount}.`);
  }
  if (!(Number.isInteger(maxSize) && maxSize > specialCount)) {
    throw new MedalistError(
      'config',
      `A vocabulary's size must be a whole number above ${specialCount}, not ${maxSize}.`,
    );
  }
  const words = [...SPECIAL_TOKENS];
  const seen = await countIds(texts, growingEncoder(words), signal);
  const entries = words.map((token, id) => ({ token, count: seen[id] ?? 0 }));
  const ranked = entries.splice(specialCount).sort((a, b) => b.count - a.count || (a.token < b.token ? -1 : 1));
  for (const entry of ranked) {
    if (entry.count >= minCount && entries.length < maxSize) entries.push(entry);
    else at(entries, UNKNOWN_ID).count += entry.count;
  }
  if (entries.length === specialCount) {
    throw new MedalistError(
      'input',
      `None of the texts' ${ranked.length} words occurs ${minCount} or more times. Give more text, or lower the minimum count.`,
    );
  }
  return { tokens: entries.map(({ token }) => token), counts: entries.map(({ count }) => count) };
}

/** Writes `vocab.txt` and `tokenizer_config.json`, which `loadTokenizer` and Python's `AutoTokenizer` both load. */
export async function writeVocabulary(folder: string, { tokens }: Pick<Vocabulary, 'tokens'>): Promise<void> {
  for (const name of ['tokenizer.json', 'added_tokens.json', 'special_tokens_map.json']) {
    if (!existsSync(join(folder, name))) continue;
    throw new MedalistError(
      'config',
      `${folder} has a ${name}, which would override the new vocabulary. Choose another folder.`,
    );
  }
  const config = { tokenizer_class: 'BertTokenizer', ...SETTINGS };
  await writeWhole(join(folder, 'tokenizer_config.json'), `${JSON.stringify(config, null, 2)}\n`);
  await writeWhole(join(folder, 'vocab.txt'), `${tokens.join('\n')}\n`);
}
