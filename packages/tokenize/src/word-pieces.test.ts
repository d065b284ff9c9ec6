import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { loadTokenizer } from './tokenizer.ts';
import { loadWordEncoder } from './word-pieces.ts';

const fixture = (name: string) => join(import.meta.dirname, '../fixtures', name);
const ints = z.array(z.int());
const { words, expected } = z
  .object({ words: z.array(z.string()), expected: z.record(z.string(), z.object({ ids: ints, wordIds: ints })) })
  .parse(JSON.parse(readFileSync(fixture('words.json'), 'utf8')));
const PLAIN = { spaceToken: false, transliterate: false };

test.each(Object.entries(expected))("%s gives Python's pieces to words that are already split", async (name, want) => {
  const encoder = await loadWordEncoder(fixture(name), PLAIN);
  const { ids, wordEnds } = encoder.encode(words);
  expect([...encoder.marks.before, ...ids, ...encoder.marks.after]).toEqual(want.ids);
  expect([...wordEnds]).toEqual(words.map((_, word) => want.wordIds.lastIndexOf(word) + 1));
});

test.each(Object.keys(expected))('%s gives every word a piece, whatever it is', async (name) => {
  const word = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '\n', '\u200b', '\ufeff', '\0', '\ud83d'));
  for (const on of [false, true]) {
    const encoder = await loadWordEncoder(fixture(name), { spaceToken: on, transliterate: on });
    const property = fc.property(fc.array(word), (given) => {
      const { ids, wordEnds } = encoder.encode(given);
      expect(wordEnds.filter((end, index) => end > (wordEnds[index - 1] ?? 0))).toHaveLength(given.length);
      expect(wordEnds.at(-1) ?? 0).toBe(ids.length);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  }
});

test('white space is a token of its own, and transliteration goes word by word', async () => {
  const { vocabularySize: id } = await loadTokenizer(fixture('bert-cased'));
  const encoder = await loadWordEncoder(fixture('bert-cased'), { spaceToken: true, transliterate: true });
  expect(encoder.marks.added?.id).toBe(id);
  expect([...encoder.encode(['\n\n', '\u00a0', '\x1c', '\x85']).ids]).toEqual([id, id, id, id]);
  expect([...encoder.encode(['[SPACE]', '\ufeff']).ids]).not.toContain(id);
  expect(encoder.encode(['café', 'Фox'])).toEqual(encoder.encode(['cafe', 'Fox']));
});
