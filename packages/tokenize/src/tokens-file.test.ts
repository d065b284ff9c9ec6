import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toBatches, writeArrow } from '@medalist/data';
import { expect, onTestFinished, test } from 'vitest';
import { loadTokenizer, readTokens, readWindowStarts, type Sequences, tokenizeExamples } from './index.ts';

const tokenizer = await loadTokenizer(join(import.meta.dirname, '../fixtures/bert-uncased'));
const PAIR = { name: 'pair', columns: ['prompt', 'answer'], maxTokens: 8 };
const ANSWER = { name: 'answer', columns: ['answer'], maxTokens: 4 };

async function examplesOf(rows: { prompt: string; answer: string | null }[]) {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const schema = { prompt: 'text', answer: 'text?' } as const;
  const examplesFile = join(folder, 'examples.arrow');
  await writeArrow(examplesFile, { schema }, toBatches(schema, rows));
  return { folder, tokenizer, examplesFile, tokensFile: join(folder, 'tokens.arrow') };
}

function rowsOf({ ids, typeIds, offsets }: Sequences) {
  return Array.from(offsets.subarray(1), (end, row) => ({
    ids: [...ids.subarray(offsets[row], end)],
    typeIds: typeIds.subarray(offsets[row], end).join(''),
  }));
}

test('writes each input with its special tokens, and reports what was cut', async () => {
  const job = await examplesOf([
    { prompt: 'a b', answer: null },
    { prompt: 'a b c d e', answer: 'f g h i' },
  ]);
  expect(await tokenizeExamples({ ...job, inputs: [PAIR, ANSWER] })).toMatchObject([
    { name: 'pair', maxTokens: 8, rows: 2, truncatedRows: 1, keptTokens: 13, droppedTokens: 4, longestTokens: 12 },
    { name: 'answer', maxTokens: 4, rows: 2, truncatedRows: 1, keptTokens: 6, droppedTokens: 2, longestTokens: 6 },
  ]);
  const row = (tokens: string, typeIds: string) => ({ ids: tokens.split(' ').map(tokenizer.idOf), typeIds });
  expect((await readTokens(job.tokensFile, ['answer', 'pair'])).map(rowsOf)).toEqual([
    [row('[CLS] [SEP]', '00'), row('[CLS] f g [SEP]', '0000')],
    [row('[CLS] a b [SEP] [SEP]', '00001'), row('[CLS] a b c [SEP] f g [SEP]', '00000111')],
  ]);
});

test.each([0, 9000])('keeps the order of %d rows', async (length) => {
  const rows = Array.from({ length }, (_, row) => ({ prompt: row.toString(2), answer: 'a '.repeat(row % 5) }));
  const job = await examplesOf(rows);
  await tokenizeExamples({ ...job, inputs: [{ ...PAIR, maxTokens: 64 }] });
  const stored = (await readTokens(job.tokensFile, ['pair'])).flatMap(rowsOf);
  expect(stored.map(({ ids }) => ids)).toEqual(
    rows.map(({ prompt, answer }) => tokenizer.encode(`[CLS]${prompt}[SEP]${answer}[SEP]`).ids),
  );
});

test('windows are rows of their own, and know their example across batches', async () => {
  const rows = Array.from({ length: 9000 }, (_, row) => ({ prompt: '', answer: row % 2 ? 'a b c d e' : 'f' }));
  const job = { ...(await examplesOf(rows)), inputs: [{ ...ANSWER, maxWindows: 2 }] };
  expect(await tokenizeExamples(job)).toMatchObject([{ windowedRows: 4500, truncatedRows: 4500, droppedTokens: 4500 }]);
  const starts = (await readWindowStarts(job.tokensFile, job.inputs)) ?? [];
  expect([...starts]).toEqual(Array.from({ length: 9001 }, (_, row) => row + Math.floor(row / 2)));
  const last = (await readTokens(job.tokensFile, ['answer'])).flatMap(rowsOf).at(-1);
  expect(last?.ids).toEqual('[CLS] c d [SEP]'.split(' ').map(tokenizer.idOf));
  await expect(tokenizeExamples({ ...job, inputs: [...job.inputs, PAIR] })).rejects.toThrow('one encoder');
});

test('bad settings and rows are named, and leave no file', async () => {
  const job = await examplesOf([
    { prompt: 'a', answer: 'b' },
    { prompt: 'a b c d e', answer: 'f' },
  ]);
  await expect(tokenizeExamples({ ...job, inputs: [{ ...PAIR, truncation: 'only-second' }] })).rejects.toThrow(
    'examples.arrow, row 2, input "pair"',
  );
  await expect(tokenizeExamples({ ...job, inputs: [{ ...ANSWER, columns: ['title'] }] })).rejects.toThrow('"title"');
  await expect(tokenizeExamples({ ...job, inputs: [{ ...PAIR, maxTokens: 3 }] })).rejects.toThrow(/^maxTokens is 3/);
  await expect(tokenizeExamples({ ...job, inputs: [PAIR, PAIR] })).rejects.toThrow('distinct');
  expect(await readdir(job.folder)).toEqual(['examples.arrow']);
});
