import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { writeWhole } from '@medalist/core';
import { expect, onTestFinished, test } from 'vitest';
import { zipOf } from '../../data/test/zip.ts';
import { topLabelsFormat } from './classify/submissions.ts';
import { createScreen } from './cli/screen.ts';
import { findDataFolder } from './data-folder.ts';
import { readUnlabelled } from './pretrain/unlabelled.ts';

const app = { name: 'a', files: { train: 'train.csv', test: 'test.csv' }, otherNames: { 'test.csv': ['rest.csv'] } };
const SAMPLE = { 'datasets/a/sample/train.csv': '', 'datasets/a/sample/test.csv': '' };

/** A file's text, or the names in a zip. */
type Files = Record<string, string | string[]>;

async function rootWith(files: Files): Promise<string> {
  const root = await mkdtemp(join(tmpdir(), 'medalist-folder-'));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [name, held] of Object.entries<Files[string]>({ ...SAMPLE, ...files })) {
    const content = Array.isArray(held) ? await zipOf(Object.fromEntries(held.map((one) => [one, ''] as const))) : held;
    await writeWhole(join(root, name), content);
  }
  return root;
}

async function find(files: Files, typed?: string): Promise<string> {
  const root = await rootWith(files);
  const context = { root, typedIn: root, underTurbo: false, screen: createScreen({ write: () => true }) };
  const data = await findDataFolder(app, typed, context);
  const paths = [await data.file('train'), await data.file('test'), ...(await data.optionalFile('more.csv'))];
  return [data.kind, ...paths.map((path) => relative(data.folder, path))].join(' ');
}

test.each<[Files, string | undefined, string]>([
  [{}, undefined, 'sample train.csv test.csv'],
  [{ 'datasets/a/notes.zip': ['notes.txt'] }, undefined, 'sample train.csv test.csv'],
  [{ 'datasets/a/k.zip': ['train.csv', 'test.csv'] }, undefined, 'default k.zip/train.csv k.zip/test.csv'],
  [{ 'k.zip': ['k/train.csv', 'k/rest.csv', 'k/more.csv'] }, 'k.zip', 'other k/train.csv k/rest.csv k/more.csv'],
  [{ 'k.zip': ['train.csv.zip', 'test.zip', 'old/more.csv'] }, 'k.zip', 'other train.csv.zip test.zip'],
  [{ 'd/k/Train.CSV': '', 'd/k/rest.csv.gz': '' }, 'd', 'other k/Train.CSV k/rest.csv.gz'],
  [{ 'd/train.csv/train.csv': '', 'd/test.csv/test.csv': '' }, 'd', 'other train.csv/train.csv test.csv/test.csv'],
  [{ 'd/train.csv': '', 'd/train.csv.gz': '', 'd/test.csv': '', 'd/k.zip': 'broken' }, 'd', 'other train.csv test.csv'],
  [{ 'd/train.csv': '', 'd/k.zip': ['train.csv', 'test.csv'] }, 'd', 'other train.csv k.zip/test.csv'],
])('%j is found with --data %s', async (files, typed, expected) => {
  expect(await find(files, typed)).toBe(expected);
});

test.each<[Files, string | undefined, RegExp]>([
  [{ 'datasets/a/train.csv': '' }, undefined, /There is no file .*a.test.csv or rest.csv/],
  [{}, 'datasets/a', /There is no file .*a.train.csv/],
  [{ 'd/train.csv': '', 'd/old/test.csv': '' }, 'd', /There is no file .*d.test.csv/],
  [{ 'd/a.zip': ['train.csv'], 'd/b.zip': ['train.csv'] }, 'd', /Both .*a.zip.train.csv and .*b.zip.train.csv/],
  [{ 'datasets/a/k.zip': 'cut short' }, undefined, /k.zip: cannot be read as a zip/],
  [{ 'train.csv': '' }, 'train.csv', /is not a folder or a zip/],
])('%j is refused with --data %s', async (files, typed, message) => {
  await expect(find(files, typed)).rejects.toThrow(message);
});

async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

test('a .txt corpus has a text on each line, unless it has a header', async () => {
  const root = await rootWith({ 'lines.txt': 'One, "two\nThree\n', 'table.txt': 'id\tText\n1\tOne\n' });
  expect(await all(readUnlabelled(join(root, 'lines.txt'), []))).toEqual(['One, "two', 'Three']);
  expect(await all(readUnlabelled(join(root, 'table.txt'), []))).toEqual(['One']);
});

test("a submission's labels are read as pandas and NumPy write them", async () => {
  const root = await rootWith({ 's.csv': 'id,label\na,1.0\nb,2.000000e+00\nc,1E5\n' });
  const rows = await all(topLabelsFormat('id', 'label').read(join(root, 's.csv')));
  expect(rows.map(({ outputs }) => outputs)).toEqual(['1', '2', '1E5'].map((label) => [new Map([[label, 1]])]));
});
