import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect, scratchFile } from '../../../packages/data/test/files.ts';
import { example, SAMPLE } from '../fixtures/example.ts';
import { readExamples } from './examples.ts';
import { stripTags, titleOf } from './page.ts';

const read = async (content: string | Uint8Array, name = 'a.jsonl') =>
  collect(readExamples(await scratchFile(name, content)));

test('every token maps to its own text in the context, and a tag or an empty token to none', () => {
  const words = ['Oslo', '<', '>', 'a<b>', '<3', '😀', 'no\u00a0break'];
  const others = ['<P>', '</Td>', '<Th_colspan="2">', '', '\u00a0'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words, ...others), { minLength: 1 }), (tokens) => {
      const { context, units } = stripTags(tokens.join(' '));
      expect(context).toBe(tokens.filter((token) => words.includes(token)).join(' '));
      expect(tokens.map((_, index) => context.slice(units.starts[index], units.ends[index]))).toEqual(
        tokens.map((token) => (words.includes(token) ? token : '')),
      );
      const bounds = tokens.flatMap((_, index) => [at(units.starts, index), at(units.ends, index)]);
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    }),
    { seed: 1 },
  );
});

test('ids keep all their digits, in plain, gzipped and pretty-printed files', async () => {
  const ids = ['-9223372036854775807', '9007199254740993'];
  const lines = ids.map((id) => example(id)).join('');
  const pretty = JSON.stringify(JSON.parse(example(`"${at(ids, 0)}"`)), null, '\t');
  expect((await read(lines)).map(({ id }) => id)).toEqual(ids);
  expect((await read(gzipSync(lines), 'a.jsonl.gz')).map(({ id }) => id)).toEqual(ids);
  expect((await read(pretty, 'a.json')).map(({ id }) => id)).toEqual(ids.slice(0, 1));
});

test('only top-level candidates are offered, and a nested long answer stays as it was marked', async () => {
  const [labelled, test] = await read(example('1') + example('2', { annotations: undefined }));
  expect(labelled).toMatchObject({
    context: 'Oslo Mayor Ada Holm It rains .',
    candidates: [
      { start: 3, end: 10 },
      { start: 10, end: 15 },
    ],
    annotations: [{ long: { start: 4, end: 9 }, short: [{ start: 6, end: 8 }], yesNo: null }],
  });
  expect(test?.annotations).toBeNull();
});

test('the revisions of a page are one document', () => {
  const url = (title: string, revision: number) =>
    `https://example.org/w/index.php?title=${title}&amp;oldid=${revision}`;
  const keys = [
    titleOf('old', url('New_York', 1)),
    titleOf('new', url('New_York', 2)),
    titleOf('<H1> New York </H1> newer', undefined),
    titleOf('old', url('York', 1)),
    titleOf('untitled', null),
    titleOf('also untitled', null),
  ];
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 0, 3, 4, 5]);
});

test.each([
  [example('-9.223372036854776e+18'), 'has lost digits'],
  [example('1', { document_text: '<P> Short </P>' }), 'line 1: the candidate 3:10 is no stretch of the 3 tokens'],
  [example('1', { long_answer_candidates: [{ start_token: 0 }] }), 'long_answer_candidates[0].end_token'],
  [example('1').replace('NONE', 'MAYBE'), 'annotations[0].yes_no_answer'],
  [example('1', { document_text: undefined, document_html: '<P>' }), 'document_text'],
])('a faulty example is refused %#', async (line, message) => {
  await expect(read(line)).rejects.toThrow(message);
});

test('the sample is what its generator writes', async () => {
  const folder = dirname(await scratchFile('unused'));
  execFileSync(process.execPath, ['--import=tsx', '--conditions=medalist-source', join(SAMPLE, 'generate.ts'), folder]);
  for (const name of ['simplified-nq-train.jsonl', 'simplified-nq-test.jsonl']) {
    expect(await readFile(join(folder, name), 'utf8')).toBe(await readFile(join(SAMPLE, name), 'utf8'));
  }
});
