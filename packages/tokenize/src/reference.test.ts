import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { loadTokenizer } from './index.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const NAMES = readdirSync(FIXTURES).filter((name) => /^[a-z-]+$/.test(name));

const numbers = z.array(z.number());
const fitted = { texts: z.array(z.string()), maxTokens: z.number() };
const reference = z.object({
  vocabularySize: z.number(),
  encodings: z.array(
    z.object({ text: z.string(), ids: numbers, charStarts: numbers, charEnds: numbers, wordIds: numbers }),
  ),
  words: z.object({ words: z.array(z.string()), ids: numbers, wordIds: numbers }),
  windows: z.array(z.object({ ...fitted, overlap: z.number(), expected: z.array(numbers) })),
  truncations: z.array(
    z.object({
      ...fitted,
      truncation: z.enum(['longest-first', 'only-first', 'only-second']),
      expected: z.object({ ids: numbers, typeIds: numbers }),
    }),
  ),
});

/** Fragments that meet at every kind of border: spaces, marks, dropped characters and added tokens. */
const awkwardText = fc
  .array(
    fc.oneof(
      fc.constantFrom(' ', ' ', '  ', '\n', '\r\n', '\t', '\u00a0', '\u0085', '\ufeff', '\u200b', '\x01', '\u0301'),
      fc.constantFrom('the', 'fox', 'e', 'ΟΣ', 'İ', "'s", '.', '10', '北', '😀', 'ﬁ', '´', '▁', '\ud83d', '\u200d'),
      fc.constantFrom('[MASK]', '<mask>', '</s>', '<tag>', 'doggy', 'hot', 'dog', ' '),
      fc.string({ unit: 'binary', maxLength: 2 }),
    ),
    { maxLength: 14, size: 'max' },
  )
  .map((fragments) => fragments.join(''));

describe.each(NAMES)('%s', async (name) => {
  const folder = join(FIXTURES, name);
  const tokenizer = await loadTokenizer(folder);
  const python = reference.parse(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')));

  test("has Python's ids, word ids and offsets, the offsets in UTF-16 units", () => {
    expect(tokenizer.vocabularySize).toBe(python.vocabularySize);
    for (const { text, ...expected } of python.encodings) {
      expect.soft(tokenizer.encode(text), JSON.stringify(text)).toEqual(expected);
      expect.soft(tokenizer.ids(text), JSON.stringify(text)).toEqual(expected.ids);
    }
  });

  test('encodes given words as Python does, and lists those without a token', () => {
    const { words, ...expected } = python.words;
    const emptyWords = [...words.keys()].filter((word) => !expected.wordIds.includes(word));
    expect(tokenizer.encodeWords(words)).toMatchObject({ ...expected, emptyWords });
  });

  test('truncates texts and pairs as Python does, keeping the special tokens', () => {
    for (const { texts, expected, ...options } of python.truncations) {
      expect(tokenizer.truncate(texts.map(tokenizer.ids), options), JSON.stringify(texts)).toMatchObject(expected);
    }
  });

  test("makes Python's windows", () => {
    for (const { texts, expected, ...options } of python.windows) {
      expect(tokenizer.windows(texts.map(tokenizer.ids), options).map(({ ids }) => ids)).toEqual(expected);
    }
  });

  test('gives the same ids with the chunk cache as without, also with white space as added tokens', async () => {
    const variants = [['\n', '  '], ['the fox']].map((addedTokens) => loadTokenizer(folder, { addedTokens }));
    for (const { ids, encode } of [tokenizer, ...(await Promise.all(variants))]) {
      fc.assert(
        fc.property(awkwardText, (text) => {
          expect(ids(text)).toEqual(encode(text).ids);
        }),
        { seed: 1, numRuns: 500, examples: [['the the fox']] },
      );
    }
  });

  test('keeps offsets inside the text, and never inside a surrogate pair', () => {
    fc.assert(
      fc.property(awkwardText, (text) => {
        const { charStarts, charEnds } = tokenizer.encode(text);
        const borders = [0];
        for (const character of text) borders.push((borders.at(-1) ?? 0) + character.length);
        expect([...charStarts, ...charEnds].filter((offset) => !borders.includes(offset))).toEqual([]);
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});
