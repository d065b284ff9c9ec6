// Files as people and their programs save them.
import { MedalistError } from '@medalist/core';
import fc from 'fast-check';
import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { collect, scratchFile } from '../test/files.ts';
import { readColumnNames, readDocuments, readLines, readRows, wordsOf } from './index.ts';
import { JsonCutter } from './json-parts.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 150);
const documentsOf = async (name: string, content: string) =>
  (await collect(readDocuments(await scratchFile(name, content)))).map((one) => [wordsOf(one), one.tags]);
const rowsOf = async (name: string, content: string) =>
  (await collect(readRows(await scratchFile(name, content), { id: { kind: 'text' } }))).map(
    ({ values, position }) => `${values.id} at ${position}`,
  );

test.each(['\n', '\r\n', '\r', '\r\r\n'])('lines may end in %j, also where a piece of the file ends', async (end) => {
  for (const length of [65_533, 65_534, 65_535, 65_536]) {
    const lines = ['x'.repeat(length), 'a', '', 'b'];
    const path = await scratchFile('a.txt', lines.map((line) => line + end).join(''));
    expect((await collect(readLines(path))).flat()).toEqual(lines);
  }
});

test.each([
  ['a.conll', 'Ada B-PER\rleft O\r'],
  ['a.txt', 'B-PER\tAda\nO\tleft\n'],
  ['a.csv', `tokens,tags\n"['Ada', 'left']","['B-PER', 'O']"\n`],
  ['a.csv', `text,entities\nAda left,"[(0, 3, 'PER')]"\n`],
  ['a.csv', `text,spans\nAda left,"[{'start': 0, 'end': 3, 'label': 'PER', 'text': None}]"\n`],
])('%s holding %j is the clean document', async (name, content) => {
  expect(await documentsOf(name, content)).toEqual([
    [
      ['Ada', 'left'],
      ['B-PER', 'O'],
    ],
  ]);
});

test("a Python list's escapes and both kinds of quote are understood", async () => {
  const cell = String.raw`["it's", '\'"', '\n\xa0', '\\n', '\U0001f600', 'None (True)']`;
  const [[words] = []] = await documentsOf('a.tsv', `tokens\tid\n${cell}\t1\n`);
  expect(words).toEqual(["it's", `'"`, '\n\u00a0', '\\n', '😀', 'None (True)']);
});

test.each([
  ['a.txt', 'Ada,B-PER\nleft,O\n', 'follow a comma'],
  ['a.conll', '"Ada"\t"B-PER"\n"left"\t"O"\n', 'tags are quoted'],
  ['a.txt', 'word\ttag\nAda\tB-PER\nleft\tO\ntoday\tO\n', 'line 1: "tag" is not a tag'],
  ['a.csv', 'tokens,tags\nAda,B-PER\n', 'column "tokens" holds no lists'],
])('%s holding %j is not taken for plain text', async (name, content, message) => {
  await expect(documentsOf(name, content)).rejects.toThrow(message);
});

test('JSON is read whichever of its forms the name says', async () => {
  expect(await rowsOf('a.jsonl', '[{"id": 1}, {"id": 2}]')).toEqual(['1 at 1', '2 at 2']);
  const indented = '{\n  "id": "}",\n  "more": [\n    {}\n  ]\n}\n\n{\n  "id": 2\n}';
  expect(await rowsOf('a.json', indented)).toEqual(['} at 1', '2 at 8']);
});

test.each([
  ['{"id": 1}\n{"id": 2\n{"id": 3}\n', 'line 2: not valid JSON'],
  ['{\n"id": 1\n}\n{\n"id": 2', 'line 4: not valid JSON'],
  ['[{"id": 1},]', 'row 2: not valid JSON (a comma has no row'],
  ['{"id": {"0": 1}, "text": {"0": "a"}}', 'orient="records"'],
  ['{"data": [{"id": 1}]}', 'this one object seems to hold all the rows'],
])('JSON holding %j is refused', async (content, message) => {
  await expect(rowsOf('a.json', content)).rejects.toThrow(message);
});

test('JSON is cut alike wherever its pieces end', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', ',', ']', 'a') });
  const property = fc.property(fc.array(text, { minLength: 1 }), fc.integer({ min: 1, max: 5 }), (items, size) => {
    const cutter = new JsonCutter(',');
    const pieces = JSON.stringify(items).match(new RegExp(`.{1,${size}}`, 'g')) ?? [];
    expect(pieces.flatMap((piece) => cutter.cut(piece))).toEqual(items.map((item) => JSON.stringify(item)));
  });
  fc.assert(property, { seed: 1, numRuns });
});

test("Excel's sep= line is not the header, even when no column is named", async () => {
  expect(await readColumnNames(await scratchFile('a.csv', 'sep=;\r\nid;text\r\n1;a'), [])).toEqual(['id', 'text']);
});

test.each(['a.conll', 'a.txt'])('whatever %s holds, it gives whole documents or a message', async (name) => {
  const path = await scratchFile(name);
  const part = fc.constantFrom('Ada', '1', '#', '# ', 'O', 'B-X', 'I-', 'E-Y', '-DOCSTART-', '=', ',', '"', '\0', '😀');
  const gap = fc.constantFrom(' ', ' ', '\t', '\t', '\n', '\n', ' O\n', '\tI-X\n', '\r', '\n\n', '\u00a0', '');
  const property = fc.asyncProperty(fc.array(fc.tuple(part, gap), { maxLength: 12 }), async (parts) => {
    await writeFile(path, parts.flat().join(''));
    try {
      for await (const document of readDocuments(path)) {
        const words = wordsOf(document);
        for (const word of words) expect(parts.flat().join('')).toContain(word);
        expect(document.tags ?? words).toHaveLength(words.length);
      }
    } catch (error) {
      if (!(error instanceof MedalistError)) throw error;
      expect(error.message).toContain(path);
    }
  });
  await fc.assert(property, { seed: 1, numRuns });
});
