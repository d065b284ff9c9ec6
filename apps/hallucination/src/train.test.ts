import { existsSync } from 'node:fs';
import { appendFile, readFile, rm, writeFile } from 'node:fs/promises';
import { at, writeWhole } from '@medalist/core';
import { readArrow, writeArrow, writeCsv } from '@medalist/data';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createWorkspace, largestGap, TINY, TRAIN_HEADER, type Workspace } from '../fixtures/workspace.ts';

const TRAIN = `train ${TINY} --folds 2 --epochs 2 --set batchRows=8 --set learningRate=0.01`;
const PREDICTIONS = { id: 'text', p_0: 'float32', p_1: 'float32' } as const;

let space: Workspace;

/** The hashes of a run's models and predictions. */
async function trainedFiles(run: string) {
  return Object.entries(await space.contents(run)).filter(([name]) => /^fold-.*\.(arrow|safetensors)$/.test(name));
}

async function storedScores(file: string): Promise<Map<string, number>> {
  const { columns } = await readArrow(space.path(file), PREDICTIONS);
  return new Map(columns.id.map((id, row) => [id, columns.p_1[row] ?? NaN]));
}

function meanOf(first: Map<string, number>, second: Map<string, number>): Map<string, number> {
  return new Map([...first].map(([id, score]) => [id, (score + (second.get(id) ?? NaN)) / 2]));
}

beforeAll(async () => {
  space = await createWorkspace();
  await space.run(`${TRAIN} --data data --out base`);
});
afterAll(() => space.remove());

describe('a finished run', () => {
  test('predicts each training row once out of fold, and its metrics agree with score', async () => {
    const oof = [...(await storedScores('base/fold-0/oof.arrow')), ...(await storedScores('base/fold-1/oof.arrow'))];
    await writeCsv(space.path('oof.csv'), ['Id', 'Target'], oof);
    const scored = await space.run('score --truth data/train.csv --submission oof.csv');
    const metrics = await space.json('base/metrics.json');
    expect(scored).toBe(`roc_auc ${Number(metrics.oof).toFixed(6)}\n`);
    expect(metrics).toMatchObject({
      metric: 'roc_auc',
      complete: true,
      sample: false,
      device: 'cpu',
      precision: 'fp32',
    });
    expect(metrics.folds).toEqual([expect.any(Number), expect.any(Number)]);
    expect(metrics.trainTokensPerSecond).toBeGreaterThan(0);
  });

  test('is left alone by the same command, and by settings that change no result', async () => {
    await space.copy('base', 'again');
    const output = await space.run(`${TRAIN} --data data --out again --set checkpointSeconds=7`);
    expect(output).toMatch(/Fold 0: already finished\nFold 1: already finished/);
    expect(await trainedFiles('again')).toEqual(await trainedFiles('base'));
    expect(await space.json('again/metrics.json')).toEqual(await space.json('base/metrics.json'));
  });

  test('holds no path of the machine that made it', async () => {
    for (const name of Object.keys(await space.contents('base'))) {
      expect((await readFile(space.path(`base/${name}`))).includes(space.path('')), name).toBe(false);
    }
  });
});

describe('continuing', () => {
  test('Ctrl+C, delivered twice, and the same command again equal an uninterrupted run', async () => {
    const onOutput = (text: string) => {
      if (!text.startsWith('Fold 1: step')) return;
      process.emit('SIGINT');
      process.emit('SIGINT');
    };
    const stopped = await space.attempt(`${TRAIN} --data data --out resumed`, { onOutput });
    expect(stopped.code).toBe(130);
    expect(existsSync(space.path('resumed/fold-1/checkpoint.safetensors'))).toBe(true);
    const before = await space.json('resumed/metrics.json');
    expect(before).toMatchObject({ complete: false, finishedFolds: [0], notes: ['Only 1 of 2 folds finished (0).'] });

    const output = await space.run(`${TRAIN} --data data --out resumed`);
    expect(output).toContain('Fold 0: already finished');
    expect(output).toMatch(/Fold 1: step [2-9]/);
    expect(await trainedFiles('resumed')).toEqual(await trainedFiles('base'));
    expect((await space.json('resumed/metrics.json')).seconds).toBeGreaterThan(Number(before.seconds));
  });

  test('folds trained one at a time, in any order, equal one run', async () => {
    expect(await space.refusal(`${TRAIN} --data data --out parts --only-fold 2`)).toContain('this run has 0, 1');
    await space.run(`${TRAIN} --data data --out parts --only-fold 1`);
    expect(await space.run('submit --run parts')).toContain('Only 1 of 2 folds finished (1)');
    await space.run(`${TRAIN} --data data --out parts --only-fold 0`);
    expect(await trainedFiles('parts')).toEqual(await trainedFiles('base'));
  });
});

describe('changed inputs', () => {
  beforeAll(async () => {
    for (const name of ['relabelled', 'retested', 'broken']) await space.copy('data', name);
    const flipped = space.trainRows.map((row) => [...row.slice(0, 3), 1 - Number(row[3])]);
    await writeCsv(space.path('relabelled/train.csv'), TRAIN_HEADER, flipped);
    await appendFile(space.path('retested/test.csv'), 'new,prompt,answer\n');
    await appendFile(space.path('broken/train.csv'), 'new,prompt,answer,maybe\n');
    for (const name of ['cased', 'relu']) await space.copy('encoder', name);
    await writeFile(space.path('cased/tokenizer_config.json'), '{"do_lower_case": false}');
    const config = { ...(await space.json('encoder/config.json')), hidden_act: 'relu' };
    await writeFile(space.path('relu/config.json'), JSON.stringify(config));
    const deeper = { ...config, num_hidden_layers: 3 };
    await space.copy('encoder', 'short-of-weights');
    await writeFile(space.path('short-of-weights/config.json'), JSON.stringify(deeper));
  });

  test.each([
    ['--data relabelled', 'the training file'],
    ['--data retested', 'the test file'],
    ['--data data --extra-data relabelled/train.csv', 'the extra data'],
    ['--data data --set model=cased', 'the tokenizer'],
    ['--data data --set model=relu', 'the model'],
    ['--data data --set epochs=3', 'epochs (2 -> 3)'],
  ])('%s is named, and nothing is touched', async (options, change) => {
    const before = await space.contents('base');
    expect(await space.refusal(`${TRAIN} --out base ${options}`)).toContain(`have changed since: ${change}. `);
    expect(await space.contents('base')).toEqual(before);
  });

  test.each([
    ['--data broken', 'holds "maybe"'],
    ['--data data --set model=short-of-weights', 'layer.2'],
    ['--data data --only-fold 9', 'Folds count from 0'],
  ])('--overwrite with %s removes nothing', async (options, message) => {
    const before = await space.contents('base');
    expect(await space.refusal(`${TRAIN} --out base --overwrite ${options}`)).toContain(message);
    expect(await space.contents('base')).toEqual(before);
  });

  test("--overwrite drops every stale file and keeps the user's", async () => {
    await space.copy('base', 'over');
    await space.run('submit --run over');
    await writeFile(space.path('over/fold-1/notes.txt'), 'mine');
    await space.run(`${TRAIN} --data relabelled --out over --overwrite --only-fold 0`);
    const [now, old] = [await space.contents('over'), await space.contents('base')];
    expect(Object.keys(now).filter((name) => /fold-1|submission/.test(name))).toEqual(['fold-1/notes.txt']);
    for (const name of ['examples.arrow', 'fold-0/test.arrow']) expect(now[name]).not.toBe(old[name]);
  });

  test("under turbo, prepare-data does not stand in the way of train's own options", async () => {
    const line = `prepare-data ${TINY} --data data --out base`;
    const before = await space.contents('base');
    expect((await space.attempt(line)).code).toBe(1);
    expect((await space.attempt(line, { env: { TURBO_HASH: 'abc' } })).code).toBe(0);
    expect(await space.contents('base')).toEqual(before);
  });
});

describe('submit', () => {
  test('writes the mean of the folds, in the order of the test file', async () => {
    await space.run('submit --run base --output mean.csv');
    expect(await readFile(space.path('mean.csv'), 'utf8')).toMatch(/^Id,Target\n/);
    const scores = await space.scores('mean.csv');
    expect([...scores.keys()]).toEqual(space.testRows.map(([id]) => id));
    const expected = meanOf(await storedScores('base/fold-0/test.arrow'), await storedScores('base/fold-1/test.arrow'));
    expect(largestGap(scores, expected)).toBeLessThan(1e-6);
  });

  test('takes the refit where there is one, and weighs several runs equally', async () => {
    await space.copy('base', 'refitted');
    await space.run(`${TRAIN} --data data --out refitted --set refit=true`);
    await space.run('submit --run refitted');
    const refit = await storedScores('refitted/refit/test.arrow');
    expect(largestGap(await space.scores('refitted/submission.csv'), refit)).toBeLessThan(1e-6);

    await space.run('submit --run base --output base.csv');
    await space.run('submit --run base --run refitted');
    expect(
      largestGap(await space.scores('submission.csv'), meanOf(refit, await space.scores('base.csv'))),
    ).toBeLessThan(1e-6);
  });

  test('predicts other rows from a run that has moved to a place with nothing else', async () => {
    const elsewhere = await createWorkspace();
    onTestFinished(elsewhere.remove);
    await space.copy('base', elsewhere.path('moved'));
    for (const name of ['encoder', 'data']) await rm(elsewhere.path(name), { recursive: true });
    // The same ids over other texts: stored predictions would be wrong for every row.
    const sourceOf = new Map(space.testRows.map(([id], row) => [id, at(space.testRows.toReversed(), row)]));
    await writeCsv(
      elsewhere.path('new/test.csv'),
      TRAIN_HEADER,
      [...sourceOf].map(([id, row]) => [id, ...row.slice(1)]),
    );

    await elsewhere.run('submit --run moved --output stored.csv');
    await elsewhere.run('submit --run moved --data new --output fresh.csv');
    const stored = await elsewhere.scores('stored.csv');
    const expected = new Map([...sourceOf].map(([id, [sourceId]]) => [id, stored.get(sourceId) ?? NaN]));
    expect(largestGap(await elsewhere.scores('fresh.csv'), expected)).toBeLessThan(1e-5);
    expect(largestGap(stored, expected)).toBeGreaterThan(1e-3);
  });

  test('writes nothing from damaged predictions', async () => {
    await space.copy('base', 'damaged');
    const file = space.path('damaged/fold-0/test.arrow');
    const { columns } = await readArrow(file, PREDICTIONS);
    await writeArrow(file, { schema: PREDICTIONS }, [{ ...columns, p_1: columns.p_1.with(0, NaN) }]);
    expect(await space.refusal('submit --run damaged')).toContain('not probabilities');
    expect(existsSync(space.path('damaged/submission.csv'))).toBe(false);
  });

  test.each([
    ['--run data', 'is not a run'],
    ['--run base --data data --output data/test.csv', 'belongs to the data or to a run'],
    ['--run base --output base/run.json', 'belongs to the data or to a run'],
    ['--run base --output data', 'is a folder'],
  ])('%s is refused', async (options, message) => {
    expect(await space.refusal(`submit ${options}`)).toContain(message);
  });

  test('a newer format is named as such', async () => {
    await writeWhole(space.path('future/run.json'), '{"formatVersion": 99}');
    for (const line of ['submit --run future', `${TRAIN} --data data --out future --overwrite`]) {
      expect(await space.refusal(line)).toContain('has run format 99, and this Medalist reads up to 3');
    }
  });
});

test.each(['dual', 'cross'])('%s learns the sample, and submit finds the run by itself', async (architecture) => {
  const rates = '--set learningRate=0.005 --set headLearningRate=0.005';
  const settings = `--set architecture=${architecture} --set batchRows=16 ${rates} --set pooling=mean`;
  await space.run(`train ${TINY} ${settings} --epochs 6 --only-fold 0 --overwrite`);
  const metrics = await space.json('runs/hallucination/quick-sample/metrics.json');
  expect(metrics.oof).toBeGreaterThan(0.7);
  expect(metrics.sample).toBe(true);
  expect(await space.run('submit')).toMatch(/generated sample[^]*Wrote 150 rows/);
});

test('the competition preset completes ten steps and a submission', async () => {
  const output = await space.run(
    `train ${TINY} --preset competition --data data --folds 2 --epochs 10 --set maxSteps=10`,
  );
  expect(output.match(/finished after 10 steps/g)).toHaveLength(3);
  expect(await space.run('submit')).toMatch(/competition-on-data: the refit on all rows[^]*Wrote 8 rows/);
});

test('extra rows train but are not validated, and a fold of one class ends well', async () => {
  const rows = space.trainRows.map((row, index) => [...row.slice(0, 3), Number(index === 0)]);
  await space.copy('data', 'rare');
  await writeCsv(space.path('rare/train.csv'), TRAIN_HEADER, rows);
  await writeCsv(space.path('extra.csv'), TRAIN_HEADER, [...rows.slice(0, 2), ['e', 'new', 'text', 0]]);
  const output = await space.run(
    `${TRAIN} --data rare --extra-data extra.csv --out rare-run --set classWeights=balanced --set patience=1`,
  );
  expect(output).toContain('2 repeating a training row');
  const validated = [
    ...(await storedScores('rare-run/fold-0/oof.arrow')),
    ...(await storedScores('rare-run/fold-1/oof.arrow')),
  ];
  expect(validated.map(([id]) => id).sort()).toEqual(space.trainRows.map(([id]) => id).sort());
  const { oof, folds } = await space.json('rare-run/metrics.json');
  expect(oof).toBeTypeOf('number');
  expect(folds).toContain(null);
});
