import { execFileSync } from 'node:child_process';
import { readFile, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { at } from '@medalist/core';
import { readArrow, readRows, writeCsv } from '@medalist/data';
import { runCommand } from '@medalist/workflow';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createSandbox, TINY } from '../../../packages/workflow/test/sandbox.ts';
import { misconception } from './app.ts';
import { JOINT, LABEL_COLUMNS } from './labels.ts';

const SAMPLE = resolve(import.meta.dirname, '../../../datasets/misconception/sample');
const TEST_HEADER = ['row_id', 'QuestionId', 'QuestionText', 'MC_Answer', 'StudentExplanation'];
const TRAIN_HEADER = [...TEST_HEADER, ...LABEL_COLUMNS];
const LEARNS = `${TINY} --set learningRate=0.003 --set headLearningRate=0.005 --set batchRows=8`;

let space: Awaited<ReturnType<typeof createSandbox>>;
let sampleRows: string[][];

async function table(name: string, header: readonly string[]): Promise<string[][]> {
  const columns = Object.fromEntries(header.map((column) => [column, { kind: 'text', nullable: true } as const]));
  const rows = [];
  for await (const { values } of readRows(space.path(name), columns)) rows.push(header.map((key) => values[key] ?? ''));
  return rows;
}

async function writeData(folder: string, train: string[][], testRows = train.slice(0, 5)): Promise<void> {
  await writeCsv(space.path(`${folder}/train.csv`), TRAIN_HEADER, train);
  const unlabelled = testRows.map((row) => row.slice(0, TEST_HEADER.length));
  await writeCsv(space.path(`${folder}/test.csv`), TEST_HEADER, unlabelled);
}

const metricsOf = async (run: string) =>
  z
    .object({
      metric: z.string(),
      oof: z.number(),
      models: z.record(z.string(), z.number()),
      folds: z.array(z.number()),
    })
    .parse(await space.json(`${run}/metrics.json`));

beforeAll(async () => {
  space = await createSandbox((invocation) => runCommand(misconception, invocation));
  await space.copy(SAMPLE, 'datasets/misconception/sample');
  sampleRows = await table('datasets/misconception/sample/train.csv', TRAIN_HEADER);
  await space.useWordsOf(sampleRows.flatMap((row) => row.slice(3, 5)).join(' '));
});
afterAll(() => space.remove());

test('the sample is what its generator writes', async () => {
  const args = ['--import=tsx', '--conditions=medalist-source', join(SAMPLE, 'generate.ts'), space.path('made')];
  execFileSync(process.execPath, args);
  expect(await space.contents('datasets/misconception/sample')).toMatchObject(await space.contents('made'));
});

describe('a single split', () => {
  let output: string;
  beforeAll(async () => {
    await writeData('data', sampleRows.slice(0, 500), sampleRows.slice(500));
    await writeCsv(space.path('truth.csv'), TRAIN_HEADER, sampleRows.slice(500));
    output = await space.run(`train ${LEARNS} --data data --out run --folds 1 --epochs 12 --set patience=null`);
  });

  test('learns, and scores every head in every epoch', async () => {
    const { metric, oof, models, folds } = await metricsOf('run');
    expect([metric, folds]).toEqual(['map@3', [oof]]);
    expect(Math.min(oof, models.tfidf ?? 0)).toBeGreaterThan(0.9);
    expect(models.encoder).toBeGreaterThan(0.75);
    expect(models.constant).toBeLessThan(0.6);
    const heads = ['answer accuracy', 'explanation accuracy', 'misconception map@3', `${JOINT} map@3`];
    for (const head of heads) expect(output).toContain(head);
    const history = await table('run/tables/history.csv', heads);
    expect(history).toHaveLength(12);
    const [first, last] = [at(history, 0).map(Number), at(history, 11).map(Number)];
    expect(last.filter((score, head) => score <= at(first, head))).toEqual([]);
  });

  test('reports its labels, its split and some predictions', async () => {
    const [[, trained, validated] = []] = await table('run/tables/split.csv', [
      'fold',
      'training rows',
      'validation rows',
    ]);
    expect(Number(trained) + Number(validated)).toBe(500);
    expect(Math.abs(Number(validated) - 100)).toBeLessThan(10);
    const labels = await table('run/tables/labels.csv', ['target', 'label', 'rows']);
    const correct = sampleRows.slice(0, 500).filter((row) => row[5] === 'True_Correct');
    expect(labels).toContainEqual([JOINT, 'True_Correct:NA', String(correct.length)]);
    const sample = await table('run/tables/sample-predictions.csv', [JOINT, `predicted ${JOINT}`]);
    const right = sample.filter((row) => at(row, 1).startsWith(`${at(row, 0)} (`));
    expect(right.length / sample.length).toBeGreaterThan(0.8);
  });

  test('ranks three labels, and the same after a move with nothing else at hand', async () => {
    await space.run('submit --run run --output stored.csv');
    const stored = await table('stored.csv', ['row_id', JOINT]);
    expect(stored.map((row) => new Set(at(row, 1).split(' ')).size)).toEqual(Array(100).fill(3));
    const score = await space.run('score --truth truth.csv --submission stored.csv');
    expect(Number(score.split(' ')[1])).toBeGreaterThan(0.9);

    await writeData('other', [], sampleRows.slice(500).reverse());
    await space.copy('run', 'moved');
    await rm(space.path('moved/tokens.arrow'));
    await rename(space.path('encoder'), space.path('away'));
    await space.run('submit --run moved --data other --output fresh.csv');
    await rename(space.path('away'), space.path('encoder'));
    expect((await table('fresh.csv', ['row_id', JOINT])).reverse()).toEqual(stored);
  });
});

test("a fold's rules and predictions owe nothing to its validation rows' labels", async () => {
  const rows = sampleRows.slice(0, 120).map((row, index) => [...row, String(index % 2)]);
  const heldOut = rows.filter((row) => row[7] === '0');
  const rotated = rows.map((row) => {
    const other = at(heldOut, (heldOut.indexOf(row) + 1) % heldOut.length);
    return heldOut.includes(row) ? [...row.slice(0, 5), ...other.slice(5)] : row;
  });
  const foldFiles = [];
  for (const [name, train] of Object.entries({ true: rows, rotated })) {
    await writeData(name, sampleRows.slice(0, 5));
    await writeCsv(space.path(`${name}/train.csv`), [...TRAIN_HEADER, 'fold'], train);
    await space.run(`train ${LEARNS} --data ${name} --out ${name}-run --set foldColumn=fold --only-fold 0 --epochs 1`);
    const { 'rules.json': rules, 'oof.arrow': oof } = await space.contents(`${name}-run/fold-0`);
    foldFiles.push(z.array(z.string()).parse([rules, oof]));
  }
  expect(foldFiles[1]).toEqual(foldFiles[0]);
});

test('rows that lack a part train the other heads, and rows that lack all are set aside', async () => {
  const rows = sampleRows.slice(0, 100).map((row, index) => {
    if (index < 4) return [...row.slice(0, 5), '', ''];
    return index < 10 ? [...row.slice(0, 5), 'False_Misconception', ''] : row;
  });
  await writeData('gaps', rows);
  const output = await space.run(`train ${TINY} --data gaps --out gaps-run --folds 2 --epochs 1`);
  expect(output).toMatch(/96 rows.*4 more without a label, set aside.*6 without Category:Misconception/);
  const { columns } = await readArrow(space.path('gaps-run/examples.arrow'), { label: 'text?', label_answer: 'text?' });
  expect([columns.label[0], columns.label_answer[0]]).toEqual([null, 'False']);
  expect((await metricsOf('gaps-run')).oof).toBeGreaterThan(0);
});

test('a bad label is refused with its line', async () => {
  await writeData('bad', [[...at(sampleRows, 0).slice(0, 5), 'Right', 'NA']]);
  expect(await space.refusal('train --model tfidf --data bad --out bad-run')).toMatch(
    /train.csv, line 2: column "Category"/,
  );
});

test('TF-IDF alone is a run that needs no encoder', async () => {
  await space.run('train --model tfidf --out linear');
  expect((await metricsOf('linear')).oof).toBeGreaterThan(0.9);
  expect(Object.keys(await space.contents('linear')).filter((name) => /token|safetensors/.test(name))).toEqual([]);
  expect(await space.run('submit --run linear')).toContain('Wrote 150 rows');
});

test('score counts the first three places, repeats included', async () => {
  const [right, wrong] = ['True_Correct:NA', 'False_Neither:NA'];
  const lists = [right, `${wrong} ${right}`, `${wrong} ${wrong} ${right}`, `a b c ${right}`, wrong, ''];
  const ids = [...lists.keys()];
  await writeCsv(
    space.path('known.csv'),
    ['row_id', ...LABEL_COLUMNS],
    ids.map((id) => [id, 'True_Correct', 'NA']),
  );
  await writeCsv(
    space.path('lists.csv'),
    ['row_id', JOINT],
    ids.map((id) => [id, at(lists, id)]),
  );
  const expected = ((1 + 1 / 2 + 1 / 3) / lists.length).toFixed(6);
  expect(await space.run('score --truth known.csv --submission lists.csv')).toBe(`map@3 ${expected}\n`);
});

test('the competition preset completes ten steps and a submission', async () => {
  const options = `--preset competition ${TINY} --out big --only-fold 0 --set maxSteps=10`;
  expect(await space.run(`train ${options}`)).toContain('finished after 10 steps');
  await space.run('submit --run big');
  expect(await readFile(space.path('big/submission.csv'), 'utf8')).toMatch(
    /^row_id,Category:Misconception\n600,\S+ \S+ \S+\n/,
  );
});
