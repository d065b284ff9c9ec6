import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { at } from '@medalist/core';
import { readArrow } from '@medalist/data';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { pagesApp, toQuestion, VOCABULARY, writePages } from '../../test/answering.ts';
import { createSandbox, TINY } from '../../test/sandbox.ts';
import {
  type Answered,
  MICRO_F1,
  openAnswerer,
  openSpanRun,
  readAnsweredOutOfFold,
  runCommand,
  scoreAnswers,
} from '../index.ts';
import { spanReport } from './report.ts';

let box: Awaited<ReturnType<typeof createSandbox>>;
let output: string;

const train = (out: string, more = '') => `train --data data --out ${out} ${TINY} ${more}`.trim();
const text = (name: string) => readFile(box.path(name), 'utf8');
const scoreOf = async (file: string) =>
  Number((await box.run(`score --truth data/test.json --submission ${file}`)).split(' ')[1]);
const metricsOf = async (run: string) =>
  z.object({ oof: z.number(), answering: spanReport }).parse(await box.json(`${run}/metrics.json`));

async function expectFreshAsStored(run: string): Promise<void> {
  await box.run(`submit --run ${run} --output ${run}-stored.csv`);
  await box.copy(run, `${run}-moved`);
  expect(await box.run(`submit --run ${run}-moved --data other --output ${run}-fresh.csv`)).toContain('afresh');
  expect(await text(`${run}-fresh.csv`)).toBe(await text(`${run}-stored.csv`));
}

beforeAll(async () => {
  box = await createSandbox((invocation) => runCommand(pagesApp, invocation));
  await box.useWordsOf(VOCABULARY);
  await Promise.all(['data', 'other'].map((name) => mkdir(box.path(name))));
  await writeFile(box.path('data/train.json'), writePages(60, 1));
  await writeFile(box.path('data/test.json'), writePages(9, 2));
  await writeFile(box.path('other/test.json'), `${writePages(9, 2)}\n`);
  output = await box.run(train('a'));
}, 240_000);

afterAll(() => box.remove());

test('train learns spans, YES and blanks, with each document in one fold', async () => {
  expect(output).toMatch(/Fold 1: epoch 12, .*micro_f1 [\d.]+, long_f1 [\d.]+, short_f1 [\d.]+/);
  const { oof, answering } = await metricsOf('a');
  expect(oof).toBeGreaterThan(0.85);
  const { fold } = (await readArrow(box.path('a/folds.arrow'), { fold: 'int32' })).columns;
  expect([...fold]).toEqual([...fold.keys()].map((row) => fold[row - (row % 3)]));

  const { run, config, finished } = await openSpanRun(box.path('a'));
  const answered = readAnsweredOutOfFold(run, { folds: finished, config, metric: MICRO_F1 });
  expect(await scoreAnswers(answered, MICRO_F1)).toEqual({ score: oof, parts: answering.parts });
});

test('a moved run predicts afresh what it stored', async () => {
  await expectFreshAsStored('a');
  expect(await scoreOf('a-stored.csv')).toBeGreaterThan(0.85);
  expect(await text('a-stored.csv')).toMatch(/^2-0,short,\d+:\d+\n2-1,long,\d+:\d+\n2-1,short,YES\n2-2,long,\n/m);
});

test('an answerer reads a page of any length, and one with nothing to read', async () => {
  const answerer = await openAnswerer(await openSpanRun(box.path('a')), { note: () => undefined, resident: true });
  const paragraphs = Array<string>(20).fill('we like the course and this').with(18, 'we like rome and this');
  const questions = [paragraphs, []].map((own) => toQuestion({ id: '0', title: '', paragraphs: own }));
  const answered: Answered[] = [];
  try {
    for await (const own of answerer.answer(questions)) answered.push(own);
  } finally {
    answerer.close();
  }
  expect(answered.map(({ answer }) => answer)).toMatchObject([
    { long: { start: 144, end: 151 }, short: { start: 147, end: 148 }, text: 'rome' },
    { long: null, short: null, text: '', confidence: 1 },
  ]);
});

test('thresholds can be set on a trained run, which keeps its models', async () => {
  await box.copy('a', 'strict');
  const again = await box.run(train('strict', '--set searchThresholds=false --set shortThreshold=1'));
  expect(again).toContain('Fold 1: already finished');
  expect((await metricsOf('strict')).answering).toMatchObject({ parts: { short_f1: 0 }, thresholds: { short: 1 } });
});

test('runs with different tokenizers blend, and a fold trains on no extra question about its documents', async () => {
  await box.copy('encoder', 'split');
  const vocabulary = (await text('split/vocab.txt')).replace('\ncourse\n', '\ncour\n##se\n');
  await writeFile(box.path('split/vocab.txt'), vocabulary);
  const extra = [writePages(3, 1), writePages(6, 3)].flatMap((file) => JSON.parse(file) as { title: string }[]);
  await writeFile(box.path('extra.json'), JSON.stringify(extra.with(3, { ...at(extra, 3), title: 'page 1 0' })));
  const trained = await box.run(
    train('b', '--epochs 1 --extra-data extra.json --set refit=true').replace('encoder', 'split'),
  );
  // Three are copies, which never train beside their originals, and the fourth has their title.
  expect(trained.match(/^\w+.*Leaving out.*/gm)).toEqual([
    expect.stringMatching(/^Fold \d: Leaving out 1 extra question/),
  ]);
  expect(trained).toContain('Refit: finished');

  await box.run('blend --run a --run b --out both --method weights');
  const { weights } = z.object({ weights: z.array(z.number()) }).parse(await box.json('both/blend.json'));
  expect(at(weights, 0)).toBeGreaterThan(0.75);
  expect((await metricsOf('both')).oof).toBeGreaterThan(0.85);
  await expectFreshAsStored('both');
}, 240_000);

test('a vote takes the commonest answer of those that half give, and score wants every line', async () => {
  const files = [
    ['1:5', 'YES'],
    ['5:9', ''],
    ['5:9', ''],
  ].map(([long = '', short = '']) => `id,part,answer\n2-0,long,${long}\n2-0,short,${short}\n`);
  for (const [index, file] of files.entries()) await writeFile(box.path(`${index}.csv`), file);
  await box.run('blend --submission 0.csv --submission 1.csv --submission 2.csv --output vote.csv');
  expect(await text('vote.csv')).toBe(at(files, 1));

  const score = 'score --truth data/test.json --submission 0.csv';
  expect(await box.refusal(score)).toContain('Question 2-1 is in');
  await writeFile(box.path('0.csv'), 'id,part,answer\n2-0,long,\n');
  expect(await box.refusal(score)).toContain('no short line for question 2-0');
});
