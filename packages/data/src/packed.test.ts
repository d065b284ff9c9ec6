import { readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { at, MedalistError } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect, fixture, scratchFile } from '../test/files.ts';
import { zipOf } from '../test/zip.ts';
import { appendColumns, hashInput, readDocuments, readRows } from './index.ts';

const CSV = 'id,text\n1,café\n2,b\n';
const ID = { id: { kind: 'text' } } as const;
const idsOf = async (path: string) => (await collect(readRows(path, ID))).map(({ values }) => values.id);

/** `path` may lead through its first part, which holds `content`. */
async function packed(path: string, content: Uint8Array | Promise<Uint8Array>): Promise<string> {
  const [name = '', ...inside] = path.split('/');
  return [await scratchFile(name, await content), ...inside].join('/');
}

test.each([
  ['train.CSV.GZ', gzipSync(CSV)],
  ['parts.csv.gz', Buffer.concat([gzipSync(CSV.slice(0, 10)), gzipSync(CSV.slice(10))])],
  ['train.csv.zip', zipOf({ 'train.csv': CSV, 'README.txt': 'x' })],
  ['archive.zip', zipOf({ 'data/rows.csv': CSV, '__MACOSX/data/._rows.csv': 'x', '.DS_Store': 'x' })],
  ['stored.zip/train.csv', zipOf({ 'train.csv': CSV, 'empty.csv': '' }, { compress: false })],
  ['wide.zip/a/train.csv', zipOf({ 'test.csv': 'x', 'a/train.csv': CSV }, { forceZip64Format: true })],
  ['all.zip/train.csv.gz', zipOf({ 'train.csv.gz': gzipSync(CSV), 'test.csv': 'x' })],
  ['all.zip/train.csv.zip', zipOf({ 'train.csv': CSV }).then((inner) => zipOf({ 'train.csv.zip': inner, b: 'x' }))],
  ['all.zip/in.zip/b.csv', zipOf({ 'a.csv': 'x', 'b.csv': CSV }).then((inner) => zipOf({ 'in.zip': inner }))],
])('%s reads and hashes as the plain file, and nothing is written beside it', async (name, content) => {
  const path = await packed(name, content);
  expect(await idsOf(path)).toEqual(['1', '2']);
  expect(await hashInput(path)).toBe(await hashInput(await scratchFile('train.csv', CSV)));
  const folder = path.slice(0, -name.length);
  expect(await readdir(folder)).toHaveLength(1);
});

test.each([
  ['a.jsonl', '{"id":1}\n{"id":2}\n'],
  ['a.json', '[{"id":1},{"id":2}]'],
])('%s is read through gzip', async (name, text) => {
  expect(await idsOf(await packed(`${name}.gz`, gzipSync(text)))).toEqual(['1', '2']);
});

test.each(['polars.parquet', 'polars.arrow'])('%s is read out of a zip', async (name) => {
  const path = await packed('a.zip', zipOf({ [name]: await readFile(fixture(name)) }));
  expect(await idsOf(path)).toEqual(await idsOf(fixture(name)));
});

test('CoNLL is read through gzip', async () => {
  const documents = await collect(readDocuments(await packed('a.conll.gz', gzipSync('Ada B-PER\nleft O\n'))));
  expect(documents).toMatchObject([{ text: 'Ada left', tags: ['B-PER', 'O'] }]);
});

test('columns are added to a file in a zip, and no plain file gets a packed name', async () => {
  const input = await packed('a.zip/b.csv', zipOf({ 'b.csv': CSV }));
  const output = await scratchFile('out.jsonl');
  const job = { input, columns: ID, added: ['n'], compute: (rows: unknown[]) => rows.map(() => [7]) };
  await appendColumns({ ...job, output });
  expect(await readFile(output, 'utf8')).toContain('{"id":"1","text":"café","n":7}');
  await expect(appendColumns({ ...job, output: `${output}.gz` })).rejects.toThrow('cannot write this kind');
});

test('a zip that is replaced is read afresh', async () => {
  const path = await packed('a.zip', zipOf({ 'a.csv': CSV }));
  await idsOf(path);
  await writeFile(path, await zipOf({ 'other.csv': 'id\n3\n' }));
  expect(await idsOf(path)).toEqual(['3']);
});

const edited = async (zip: Promise<Buffer>, edit: (text: string) => string) =>
  Buffer.from(edit((await zip).toString('latin1')), 'latin1');
const stored = (files: Record<string, string>) => zipOf(files, { compress: false });
/** Sets the bytes that follow a directory record's signature and two versions: flags, then method. */
const withFields = (bytes: string) => (text: string) => {
  const start = text.indexOf('PK\x01\x02') + 8;
  return text.slice(0, start) + bytes + text.slice(start + bytes.length);
};

test.each([
  ['a.csv.gz', gzipSync(CSV).subarray(0, -4), /a\.csv\.gz: not a whole gzip file/],
  ['a.csv.gz', Buffer.from(CSV), /take \.gz off its name/],
  ['a.csv.gz', gzipSync(Buffer.from(CSV, 'latin1')), /a\.csv\.gz, line 2: this is not UTF-8/],
  ['a.csv.gz.gz.gz.gz.gz', gzipSync(CSV), /packed more than 4 times/],
  ['a.zip', Buffer.from('<html>Sign in</html>'), /cannot be read as a zip/],
  [
    'a.zip',
    edited(zipOf({ 'b.csv': CSV }, { forceZip64Format: true }), (zip) => `${zip.slice(0, -27)}\x09${zip.slice(-26)}`),
    /points beyond its end/,
  ],
  ['a.zip', zipOf({}), /holds no file/],
  ['a.zip', zipOf({ 'test.csv': CSV, 'train.csv': CSV }), /holds test.csv, train.csv. Name one, .*a.zip.train.csv/],
  ['a.zip/b.csv', zipOf({ 'c.csv': CSV }), /holds no b.csv, but c.csv/],
  ['a.zip/b.csv', edited(stored({ 'b.csv': CSV, 'c.csv': CSV }), (zip) => zip.replaceAll('c.csv', 'b.csv')), /two/],
  ['a.zip', edited(stored({ 'b.csv': CSV }), (zip) => zip.replace('2,b', '3,b')), /b.csv is damaged/],
  ['a.zip', edited(stored({ 'xx/b.csv': CSV }), (zip) => zip.replaceAll('xx/', '../')), /invalid relative path/],
  ['a.zip', edited(stored({ 'xx/b.csv': CSV }), (zip) => zip.replaceAll('xx/', '/x/')), /absolute path/],
  ['a.zip', edited(zipOf({ 'b.csv': CSV }), withFields('\x01')), /b.csv has a password/],
  ['a.zip', edited(zipOf({ 'b.csv': CSV }), withFields('\0\0\x09')), /another method than Deflate/],
])('%s is refused (%#)', async (name, content, message) => {
  const reading = idsOf(await packed(name, content));
  await expect(reading).rejects.toThrow(message);
  await expect(reading).rejects.toBeInstanceOf(MedalistError);
});

test('a zip with any byte changed gives the same rows or a message', async () => {
  const bytes = await zipOf({ 'a.csv': CSV }, { forceZip64Format: true });
  const folder = dirname(await scratchFile('a.zip'));
  let count = 0;
  const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (place, flip) => {
    const path = `${folder}/${count++}.zip`;
    await writeFile(path, bytes.with(place, at(bytes, place) ^ flip));
    const outcome = await idsOf(path).catch((error: unknown) => error);
    if (!(outcome instanceof MedalistError)) expect(outcome).toEqual(['1', '2']);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});
