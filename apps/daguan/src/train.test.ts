import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { at } from '@medalist/core';
import { readArrow, readRows, writeCsv } from '@medalist/data';
import { runCommand } from '@medalist/workflow';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createSandbox } from '../../../packages/workflow/test/sandbox.ts';
import { daguan } from './app.ts';

const SAMPLE = resolve(import.meta.dirname, '../../../datasets/daguan/sample');
const HEADER = ['id', 'text', 'label'];
const set = (settings: string) => settings.replace(/\S+/g, '--set $&');
const PLAIN = `--device cpu ${set('precision=fp32 xla=off')}`;
const TINY = `${PLAIN} --model new ${set('newLayers=2 newWidth=32 newFeedForwardWidth=32')}`;

let space: Awaited<ReturnType<typeof createSandbox>>;
let rows: string[][];

async function table(name: string, header: readonly string[]): Promise<string[][]> {
  const columns = Object.fromEntries(header.map((column) => [column, { kind: 'text', nullable: true } as const]));
  const found = [];
  for await (const { values } of readRows(space.path(name), columns))
    found.push(header.map((key) => values[key] ?? ''));
  return found;
}

async function writeData(folder: string, train: string[][]): Promise<void> {
  await writeCsv(
    space.path(`${folder}/${daguan.files.train}`),
    [...HEADER, 'fold'],
    train.map((row, index) => [...row, index % 4]),
  );
  await writeCsv(
    space.path(`${folder}/${daguan.files.test}`),
    ['id', 'text'],
    rows.slice(400).map((row) => row.slice(0, 2)),
  );
}

const scoresOf = async (run: string) =>
  z
    .object({ oof: z.number(), models: z.record(z.string(), z.number()) })
    .parse(await space.json(`${run}/metrics.json`));

beforeAll(async () => {
  space = await createSandbox((invocation) => runCommand(daguan, invocation));
  await space.copy(SAMPLE, 'datasets/daguan/sample');
  rows = await table(`datasets/daguan/sample/${daguan.files.train}`, HEADER);
  await writeData('data', rows.slice(0, 400));
  await writeCsv(space.path('truth.csv'), HEADER, rows.slice(400));
});
afterAll(() => space.remove());

test('the sample is what its generator writes', async () => {
  execFileSync(process.execPath, [
    '--import=tsx',
    '--conditions=medalist-source',
    join(SAMPLE, 'generate.ts'),
    space.path('made'),
  ]);
  expect(await space.contents('datasets/daguan/sample')).toMatchObject(await space.contents('made'));
});

describe('quick', () => {
  let output: string;
  beforeAll(async () => {
    const more = set('pretrainEpochs=2 level1LossWeight=0.3 exitLayers=[1] learningRate=0.003 batchRows=16');
    output = await space.run(`train ${TINY} --data data --out run --folds 1 --epochs 10 ${more}`);
  });

  test('pre-trains, learns, and scores each head and exit', async () => {
    const { oof, models } = await scoresOf('run');
    expect(oof).toBeGreaterThan(0.7);
    expect(models.encoder).toBeGreaterThan(0.5);
    for (const text of ['masked-token accuracy', 'level1 macro_f1', 'layer 1', 'layer 2'])
      expect(output).toContain(text);
  });

  test("the mean of the classes' F1 is the run's score", async () => {
    const scores = (await table('run/tables/labels.csv', ['target', 'F1'])).filter(([target]) => target === 'label');
    expect(scores).toHaveLength(8);
    expect(scores.reduce((sum, [, f1]) => sum + Number(f1), 0) / 8).toBeCloseTo((await scoresOf('run')).oof, 3);
  });

  test('submits one label for each id, and the stored model gives the same afresh', async () => {
    await space.run('submit --run run --output stored.csv');
    const text = await readFile(space.path('stored.csv'), 'utf8');
    expect(text).toMatch(/^id,label\n(\d+,\d+-\d+\n){100}$/);
    const score = /0\.\d+|1/.exec(
      (await space.run('score --truth truth.csv --submission stored.csv')).replace('macro_f1', ''),
    );
    expect(Number(score?.[0])).toBeGreaterThan(0.6);
    await writeCsv(space.path(`other/${daguan.files.test}`), HEADER, rows.slice(400));
    expect(await space.run('submit --run run --data other --output fresh.csv')).toContain('afresh');
    expect(await readFile(space.path('fresh.csv'), 'utf8')).toBe(text);
  });
});

test('the competition preset runs every part of the published recipe on the sample', async () => {
  const output = await space.run(
    `train ${TINY} --preset competition --out full --only-fold 0 ${set('pretrainMaxSteps=2 maxSteps=2')}`,
  );
  expect(output).toContain('200 of 200 unlabelled texts');
  expect(await space.run('submit --run full')).toContain('Wrote 100 rows');
});

describe('pseudo-labels', () => {
  const line = (data: string, out: string) =>
    `train ${TINY} --data ${data} --out ${out} --only-fold 0 --epochs 2 ` +
    set('foldColumn=fold pretrainEpochs=0 wordVectors=none pseudoLabelConfidence=0.3 patience=1');
  const model = async (run: string, name: string) => (await space.contents(`${run}/fold-0`))[name];
  let output: string;
  beforeAll(async () => {
    output = await space.run(line('data', 'pseudo'));
  });

  test('are those that the first model is sure of, and are trained on', async () => {
    const names = [...new Set(rows.map((row) => `p_${at(row, 2)}`))];
    const { columns } = await readArrow(
      space.path('pseudo/fold-0/teacher.arrow'),
      Object.fromEntries(names.map((name) => [name, 'float32' as const])),
    );
    const sure = [...Array(100).keys()].filter((row) =>
      Object.values(columns).some((column) => at(column, row) >= 0.3),
    ).length;
    expect(sure).toBeGreaterThan(0);
    expect(sure).toBeLessThan(100);
    expect(output).toContain(`Pseudo-labelled ${sure} of 100 rows`);
    expect(output).toContain(`Training TF-IDF on ${300 + sure} rows`);
    expect((await space.json('pseudo/fold-0/result.json')).steps).toBe(2 * Math.ceil((300 + sure) / 32));
  });

  test("owe nothing to the validation rows' labels", async () => {
    const relabelled = rows
      .slice(0, 400)
      .map((row, index) => (index % 4 === 0 ? row.with(2, at(at(rows, index + 1), 2)) : row));
    await writeData('relabelled', relabelled);
    await space.run(line('relabelled', 'other-labels'));
    expect((await scoresOf('other-labels')).oof).not.toBe((await scoresOf('pseudo')).oof);
    expect(await model('other-labels', 'teacher.arrow')).toBe(await model('pseudo', 'teacher.arrow'));
  });

  test.each(['Training a first model', 'Pseudo-labelled'])(
    'a run stopped after "%s" ends with the same model',
    async (mark) => {
      const out = `stopped-${mark.length}`;
      let isPast = false;
      function onOutput(text: string): void {
        isPast ||= text.includes(mark);
        if (isPast && text.includes('epoch 1,')) process.emit('SIGINT', 'SIGINT');
      }
      expect((await space.attempt(line('data', out), { onOutput })).code).toBe(130);
      expect(await space.refusal(`${line('data', out)} --seed 1`)).toContain('holds trained work');
      expect(await space.run(line('data', out))).toContain('Resuming after step');
      expect(await model(out, 'model.safetensors')).toBe(await model('pseudo', 'model.safetensors'));
    },
  );
});

test('a label that a spreadsheet made a date is refused, with its row', async () => {
  await writeData('dates', rows.slice(0, 20).with(3, ['3', '1 2', '30-May']));
  expect(await space.refusal('prepare-data --data dates --out dates-run')).toMatch(/(row|line) \d+.*"30-May".*as text/);
});
