import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { collect, scratchFile } from '../test/files.ts';
import { zipOf } from '../test/zip.ts';
import { hashInput, readDocuments, readRows } from './index.ts';

const read = async (name: string, content: string | Uint8Array) =>
  collect(readRows(await scratchFile(name, content), { id: { kind: 'text', nested: true } }));
const repeated = (start: string, megabyte: string, count: number) =>
  Buffer.concat([gzipSync(start), ...Array<Buffer>(count).fill(gzipSync(megabyte))]);

test.each([
  ['a.jsonl.gz', '{"id":1}\n{"id":"', 'line 2'],
  ['a.json.gz', '[{"id":1},{"id":"', 'row 2'],
  ['a.csv.gz', 'id\n1\n"', 'line 3'],
])('%s is refused once a row passes 64 million characters', async (name, start, place) => {
  const reading = read(name, repeated(start, 'x'.repeat(1e6), 65));
  await expect(reading).rejects.toThrow(`${place}: longer than the limit of 64 million characters`);
});

test('a line of some megabytes is read, however many escapes it has', async () => {
  const id = ['"\\\n'.repeat(3e6)];
  expect((await read('a.jsonl', JSON.stringify({ id }))).map(({ values }) => values.id.length)).toEqual([18e6 + 4]);
});

test.each([
  ['a.jsonl', (row: string) => row],
  ['a.json', (row: string) => `[${row}]`],
])('%s may nest 100 levels, and brackets in a text do not count', async (name, wrap) => {
  const row = (levels: number) => wrap(`{"id":${'['.repeat(levels - 1)}"\\"[["${']'.repeat(levels - 1)}}`);
  expect(await read(name, row(100))).toHaveLength(1);
  await expect(read(name, row(101))).rejects.toThrow('deeper than the limit of 100 levels');
});

test('a CoNLL document may not pass a million lines', async () => {
  const path = await scratchFile('a.conll', `a O\n\n${'a O\n'.repeat(1e6 + 1)}`);
  await expect(collect(readDocuments(path))).rejects.toThrow('line 3: this document is longer than the limit');
});

test('a file may not unpack to more than 200 times its size', async () => {
  const gzip = await scratchFile('a.csv.gz', repeated('', '\n'.repeat(1e6), 130));
  await expect(hashInput(gzip)).rejects.toThrow('unpacks to more than 200 times its size');
  // A zip is refused for the size that it claims, and is held to that claim.
  const zip = await zipOf({ 'a.csv': 'id\n1\n'.repeat(100) });
  const claiming = (size: number) => {
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return read('a.zip', zip);
  };
  await expect(claiming(2e9)).rejects.toThrow('unpacks to more than 200 times its size');
  await expect(claiming(5)).rejects.toThrow('a.csv is damaged');
});
