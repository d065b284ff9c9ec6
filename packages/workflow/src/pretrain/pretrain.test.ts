import { mkdtemp, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, createRandom } from '@medalist/core';
import { rowOf } from '@medalist/data';
import { buildVocabulary, loadTokenizer, readTokenTable, writeVocabulary } from '@medalist/tokenize';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { TextReader } from '../app.ts';
import { hashLargeFile } from '../run/fingerprints.ts';
import { checkCorpusSize } from './corpus.ts';
import { createMasking } from './masking.ts';
import { cutIntoRows } from './rows.ts';
import { pretrainConfig } from './settings.ts';
import { placeVectors } from './start.ts';
import { readUnlabelled } from './unlabelled.ts';

const WORDS = ['a', 'b', 'c', 'd'];
const configOf = (more: object) =>
  pretrainConfig.parse({ model: 'new', seed: 0, maxTokens: 8, precision: 'fp32', ...more });

let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'medalist-'));
  await writeVocabulary(folder, await buildVocabulary(WORDS, { minCount: 1 }));
});
afterAll(() => rm(folder, { recursive: true }));

async function file(name: string, content: string): Promise<string> {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}

test('rows hold every token once within the limit, and their masks are counted and fit their slots', async () => {
  const [tokenizer, table] = [await loadTokenizer(folder), await readTokenTable(folder)];
  const text = fc
    .array(fc.constantFrom(...WORDS, 'unknown'), { maxLength: 40, size: 'max' })
    .map((words) => words.join(' '));
  const options = fc.record({ maxTokens: fc.integer({ min: 8, max: 20 }), pairs: fc.boolean(), seed: fc.nat() });
  const frame = new Set(['[CLS]', '[SEP]'].map(tokenizer.idOf));
  const property = fc.property(fc.array(text), options, fc.integer({ min: 1, max: 99 }), (texts, cut, percent) => {
    const { sequences, secondSides } = cutIntoRows(texts, { tokenizer, table, ...cut });
    expect([...sequences.ids].filter((id) => !frame.has(id))).toEqual(texts.flatMap(tokenizer.ids));
    const masking = createMasking(table, configOf({ maskShare: percent / 100, maskNgrams: [0.5, 0.5] }));
    sequences.offsets.subarray(1).forEach((end, row) => {
      const ids = sequences.ids.subarray(sequences.offsets[row], end);
      expect(ids.length).toBeLessThanOrEqual(cut.maxTokens);
      const second = ids.indexOf(at(ids, ids.length - 1)) + 1;
      const expected = cut.pairs && ids.length > 3 ? { position: second, length: ids.length - second - 1 } : undefined;
      expect(secondSides?.[row]).toEqual(expected);
      expect(masking.apply(ids, createRandom(cut.seed)).positions).toHaveLength(masking.count(ids));
      expect(masking.count(ids)).toBeLessThanOrEqual(masking.limit(ids.length, 1));
    });
  });
  fc.assert(property, { seed: 1 });
});

test('word vectors lose their common part and take the length of the rows that they replace', () => {
  const words = placeVectors(Float32Array.of(3, 4, 4, 3, 0, 5, 5, 0), Float32Array.of(0, 0, 11, 7, 9, 7), 2);
  expect([0, 1, 2, 3].map((id) => [...rowOf(words, id, 2)].join())).toEqual(['3,4', '5,0', '-5,0', '5,0']);
});

const READERS: TextReader[] = [
  { columns: ['title', 'content'], read: (cell) => [`${cell('title')}|${cell('content')}`] },
];

async function textsOf(path: string): Promise<string[]> {
  const texts = [];
  for await (const text of readUnlabelled(path, READERS)) texts.push(text);
  return texts;
}

test.each([
  ['lines.json', '\ufeff{"title":"a","content":"b"}\r\n\n{"content":7,"other":[]}\n{"text":"c"}'],
  ['lines.jsonl', '{"title":"a","content":"b"}\n{"content":7}\n{"text":"c"}\n'],
  ['array.json', '[{"title":"a","content":"b"},{"title":null,"content":"7"},{"text":"c"}]'],
])('%s is read as unlabelled text', async (name, content) => {
  expect(await textsOf(await file(name, content))).toEqual(['a|b', '|7', 'c']);
});

test.each([
  ['cut.json', '{"title":"a"}\n{"title":', /cut\.json, line 2: .*one whole object on each line/],
  ['other.csv', 'body,id\nhello,1\n', /other\.csv, line 2: no text to read.*"title" and "content", or "text"/],
])('%s is refused with its line', async (name, content, message) => {
  await expect(textsOf(await file(name, content))).rejects.toThrow(message);
});

test('a huge file is refused unread, unless only its nearest texts are wanted', async () => {
  const path = await file('huge.json', '');
  await truncate(path, 2e9);
  const data = { train: '', valid: null, test: null, extra: [], unlabelled: [path] };
  expect(() => checkCorpusSize(data, configOf({}))).toThrow(/huge\.json.*--set nearestTexts=/);
  expect(() => checkCorpusSize(data, configOf({ nearestTexts: 10 }))).not.toThrow();
});

test("a large file's fingerprint follows its size, its start, its middle and its end", async () => {
  const text = 'x'.repeat(100_000);
  const changedAt = (index: number) => text.slice(0, index) + 'y'.repeat(200) + text.slice(index + 200);
  const hashes: string[] = [];
  for (const content of [text, text, `${text}x`, changedAt(0), changedAt(50_000), changedAt(99_800)]) {
    hashes.push(await hashLargeFile(await file('large', content), { wholeBytes: 1000, blockBytes: 4 }));
  }
  expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([0, 0, 2, 3, 4, 5]);
});
