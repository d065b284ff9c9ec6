import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { at } from '@medalist/core';
import { type CsvRow, readArrow, writeCsv } from '@medalist/data';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createWorkspace, largestGap, sampleRows, TINY, TRAIN_HEADER, type Workspace } from '../fixtures/workspace.ts';

const TFIDF = 'train --data data --model tfidf --folds 3';
const PAIR = 'blend --run a --run b';
const scored = z.object({ name: z.string(), oof: z.number(), folds: z.array(z.number().nullable()) });
const tableSchema = z.object({
  rows: z.int(),
  innerFolds: z.boolean(),
  members: z.array(scored),
  methods: z.array(scored),
  kept: z.string(),
  choice: scored
    .omit({ oof: true })
    .extend({ methods: z.array(z.string()) })
    .nullable(),
});

let space: Workspace;
let rows: Awaited<ReturnType<typeof sampleRows>>;
const tableOf = async (run: string) => tableSchema.parse(await space.json(`${run}/methods.json`));

async function writeData(folder: string, train: readonly CsvRow[], testRows: readonly CsvRow[] = rows.slice(180)) {
  await writeCsv(space.path(`${folder}/train.csv`), TRAIN_HEADER, train);
  await writeCsv(
    space.path(`${folder}/test.csv`),
    TRAIN_HEADER.slice(0, 3),
    testRows.map((row) => row.slice(0, 3)),
  );
}

async function submitted(run: string, options = ''): Promise<Map<string, number>> {
  await space.run(`submit --run ${run} --output scores.csv${options}`);
  return space.scores('scores.csv');
}

beforeAll(async () => {
  space = await createWorkspace();
  rows = await sampleRows(190);
  await writeData('data', rows.slice(0, 180));
  await writeData('fresh', rows.slice(0, 180), rows.slice(183, 184));
  await space.run(`${TFIDF} --out a`);
  await space.run(`train --data data ${TINY} --folds 3 --epochs 1 --set maxSteps=2 --set architecture=cross --out b`);
});

afterAll(() => space.remove());

describe('a blend of runs', () => {
  test('scores members and methods over the same rows, and keeps the best', async () => {
    const output = await space.run(`${PAIR} --out best`);
    const { rows: rowCount, members, methods, kept, choice } = await tableOf('best');
    expect(rowCount).toBe(180);
    for (const { name, oof, folds } of members)
      expect(await space.json(`${name}/metrics.json`)).toMatchObject({ oof, folds });
    expect(methods).toHaveLength(11);
    for (const { name, oof } of [...members, ...methods])
      expect(output).toMatch(new RegExp(`${name} +${oof.toFixed(4)} +0\\.\\d+ ± `));

    const best = at(
      [...methods].sort((x, y) => y.oof - x.oof),
      0,
    );
    expect(kept).toBe(best.name);
    expect(await space.json('best/metrics.json')).toMatchObject({ oof: best.oof, folds: best.folds, complete: true });
    expect(choice?.folds).toEqual(
      choice?.methods.map((chosen, fold) => methods.find(({ name }) => name === chosen)?.folds[fold]),
    );
    expect(existsSync(space.path('best/calibration.json'))).toBe(true);
  });

  test('by the mean submits what the two runs submit together', async () => {
    await space.run(`${PAIR} --method mean --out mean`);
    expect(largestGap(await submitted('mean'), await submitted('a --run b'))).toBeLessThan(1e-6);
  });

  test.each(['rank-mean', 'stack-trees'])(
    'by %s predicts one fresh row as stored, with only its moved folder',
    async (method) => {
      await space.copy('a', 'gone/a');
      await space.copy('b', 'gone/b');
      await space.run(`blend --run gone/a --run gone/b --method ${method} --out gone/blend`);
      await rename(space.path('gone/blend'), space.path(method));
      await rm(space.path('gone'), { recursive: true });
      const fresh = await submitted(method, ' --data fresh');
      expect(fresh.size).toBe(1);
      expect(largestGap(fresh, await submitted(method))).toBeLessThan(1e-3);
    },
  );

  test('can be a member of another', async () => {
    await space.run(`${PAIR} --method weights --out inner`);
    await space.run('blend --run inner --run b --method stack-linear --out outer');
    expect(largestGap(await submitted('outer', ' --data fresh'), await submitted('outer'))).toBeLessThan(1e-3);
  });

  test.each(['--only-fold 1', '--set folds=1'])('with %s is scored over inner folds', async (option) => {
    await space.run(`${TFIDF} ${option} --out one --overwrite`);
    await space.run(`${TFIDF} ${option} --set tfidfC=0.1 --out two --overwrite`);
    expect(await space.run('blend --run one --run two --out single --overwrite')).toContain('in 5 inner folds');
    const { members, methods, kept } = await tableOf('single');
    expect(at(members, 0).oof).toBe((await space.json('one/metrics.json')).oof);
    expect((await space.json('single/metrics.json')).oof).toBe(methods.find(({ name }) => name === kept)?.oof);
    expect((await submitted('single')).size).toBe(10);
  });
});

describe('runs that do not match', () => {
  test('in their folds get only the methods that read no label', async () => {
    await space.run(`${TFIDF} --seed 7 --out reseeded`);
    const command = 'blend --run a --run reseeded --out unfitted';
    expect(await space.refusal(`${command} --method weights`)).toMatch(
      /reseeded has different folds.*leak.*Choose from mean, /,
    );
    expect(await space.run(command)).toContain(
      'Left out weights, bias, stack-linear, stack-trees, product, product-f1',
    );
    expect((await tableOf('unfitted')).methods).toHaveLength(5);
    expect(await space.refusal('blend --run b --run unfitted --method bias --out none')).toContain('would leak');
  });

  test('in their finished folds or their split are refused', async () => {
    await space.run(`${TFIDF} --only-fold 0 --out partial`);
    for (const runs of ['--run a --run partial', '--run partial --run a']) {
      expect(await space.refusal(`blend ${runs} --out none`)).toMatch(/unequal finished folds.*--only-fold/);
    }
    await space.run(`${TFIDF} --only-fold 0 --seed 7 --out elsewhere`);
    expect(await space.refusal('blend --run partial --run elsewhere --out none')).toContain('have different folds');
    expect(existsSync(space.path('none'))).toBe(false);
  });

  test('in their data are refused, but not for the order of its rows', async () => {
    const train = rows.slice(0, 180);
    const [id, prompt, answer, label] = at(train, 0);
    async function blendWith(name: string, ...data: [readonly CsvRow[], (readonly CsvRow[])?]) {
      await writeData(name, ...data);
      await space.run(`${TFIDF.replace('data data', `data ${name}`)} --out ${name}/run`);
      return (await space.attempt(`blend --run a --run ${name}/run --out ${name}/blend`)).error;
    }
    expect(await blendWith('relabelled', train.with(0, [id, prompt, answer, label === '0' ? '1' : '0']))).toContain(
      `different training data: id "${id}" has another text or label`,
    );
    expect(await blendWith('shorter', train.slice(1))).toContain('is in only one');
    expect(await blendWith('retested', train, rows.slice(181))).toContain('different test data');
    expect(await blendWith('reversed', train.toReversed())).toBe('');
    const { members } = await tableOf('reversed/blend');
    expect(at(members, 1).oof).toBe((await space.json('reversed/run/metrics.json')).oof);
  });
});

describe('predictions made elsewhere', () => {
  /** Run b's, in reverse order. */
  const lines: { id: string; p: number; fold: number }[] = [];
  const write = (header: string, toRow: (line: (typeof lines)[number], index: number) => CsvRow) =>
    writeCsv(space.path('oof.csv'), header.split(','), lines.map(toRow));
  const COMMAND = 'blend --run a --oof oof.csv --method weights --out mixed --overwrite';

  beforeAll(async () => {
    for (const fold of [0, 1, 2]) {
      const { columns } = await readArrow(space.path(`b/fold-${fold}/oof.arrow`), { id: 'text', p_1: 'float32' });
      columns.id.forEach((id, row) => lines.unshift({ id, p: at(columns.p_1, row), fold }));
    }
    await space.run('submit --run b --output b-test.csv');
    await space.run(`${PAIR} --method weights --out same`);
  });

  test.each<[string, Parameters<typeof write>[1]]>([
    ['Id,p_1,p_0,fold', ({ id, p, fold }) => [id, p, 1 - p, fold + 1]],
    ['0.0,1.0,id', ({ id, p }) => [1 - p, p, id]],
    [',Id,Target,prediction', ({ id, p }, index) => [index, id, 0, p]],
    ['Id,p_0', ({ id, p }) => [id, 1 - p]],
  ])('with the columns %s blend as their run does', async (header, toRow) => {
    await write(header, toRow);
    await space.run(`${COMMAND} --test b-test.csv`);
    expect(at((await tableOf('mixed')).members, 1).oof).toBeCloseTo(at((await tableOf('same')).members, 1).oof, 3);
    expect(largestGap(await submitted('mixed'), await submitted('same'))).toBeLessThan(1e-5);
  });

  test.each<[string, Parameters<typeof write>[1], string]>([
    ['Id,p', ({ id }) => [id, -1.5], 'line 2: -1.5 is not a probability'],
    ['Id,0,1', ({ id }) => [id, 0.3, 0.3], 'sum to 0.600'],
    ['Id,p_0,p_1,p_2', ({ id }) => [id, 0.5, 0.5, 0], '"p_2" is no label of the run'],
    ['Id,first,second', ({ id }) => [id, 0.5, 0.5], 'no prediction for label "1"'],
    ['row,p', ({ id, p }) => [id, p], 'no column "Id"'],
    ['Id,p', ({ id, p }) => [`x${id}`, p], 'is not a training row of a'],
    ['Id,p', ({ p }) => [at(lines, 0).id, p], 'is already used'],
    ['Id,p,fold', ({ id, p }, index) => [id, p, index % 3], 'oof.csv has different folds'],
  ])('with bad columns %s are refused', async (header, toRow, message) => {
    await write(header, toRow);
    expect(await space.refusal(COMMAND)).toContain(message);
  });

  test('must cover every row', async () => {
    await writeCsv(
      space.path('oof.csv'),
      ['Id', 'p'],
      lines.slice(2).map(({ id, p }) => [id, p]),
    );
    expect(await space.refusal(COMMAND)).toContain('lacks 2 rows');
  });

  test('are pointed out where they are the labels themselves', async () => {
    await writeCsv(
      space.path('oof.csv'),
      ['Id', 'Target'],
      rows.slice(0, 180).map(([id, , , label]) => [id, label]),
    );
    expect(await space.run(COMMAND)).toContain('equals the true labels');
  });

  test('cannot predict fresh rows, nor any without --test', async () => {
    await write('Id,p', ({ id, p }) => [id, p]);
    expect(await space.run(COMMAND)).toMatch(/taken on trust[^]*scored but not submitted/);
    expect(await space.refusal('submit --run mixed')).toContain('without its --test');
    expect(await space.refusal('submit --run mixed --data fresh')).toContain('cannot predict new rows');
  });
});

describe("a blend's folder", () => {
  test("is replaced only with --overwrite, which keeps the user's own files", async () => {
    await space.run(`${PAIR} --method mean --out kept`);
    await writeFile(space.path('kept/notes.txt'), 'mine');
    const before = await space.contents('kept');
    expect(await space.refusal(`${PAIR} --out kept`)).toContain('--overwrite');
    expect(await space.refusal(`${TFIDF} --out kept --overwrite`)).toContain('is a blend');
    expect(await space.refusal('blend --run kept/members/0 --run b --out kept --overwrite')).toContain('would be lost');
    expect(await space.refusal('submit --run kept --output kept/members/0/run.json')).toContain('belongs to');
    expect(await space.contents('kept')).toEqual(before);
    await space.run(`${PAIR} --method bias --out kept --overwrite`);
    expect((await tableOf('kept')).kept).toBe('bias');
    expect(await readFile(space.path('kept/notes.txt'), 'utf8')).toBe('mine');
  });

  test("is never a member, a trained run, or one with the user's files in the way", async () => {
    await space.copy('a', 'trained');
    await mkdir(space.path('club/members'), { recursive: true });
    const before = await space.contents('trained');
    expect(await space.refusal(`${PAIR} --out a --overwrite`)).toContain('belongs to a member');
    expect(await space.refusal(`${PAIR} --out trained --overwrite`)).toContain('never replaces');
    expect(await space.refusal(`${PAIR} --out club --overwrite`)).toContain('members is not part of a run');
    expect(await space.contents('trained')).toEqual(before);
  });

  test('that was cut short is refused, and finished by the same command', async () => {
    const command = `${PAIR} --method mean --out cut`;
    await space.run(command);
    for (const name of ['metrics.json', 'members', 'fold-2']) await rm(space.path(`cut/${name}`), { recursive: true });
    expect(await space.refusal('submit --run cut')).toContain('not finished');
    await space.run(command);
    expect((await submitted('cut')).size).toBe(10);
  });
});

test.each([
  ['blend --run a --out none', 'a second member'],
  ['blend --run a --run ./a --out none', 'given twice'],
  [PAIR, 'needs --out'],
  [`${PAIR} --method weigths --out none`, 'Did you mean "weights"?'],
  [`${PAIR} --test data/test.csv --out none`, 'needs an --oof'],
  [`${PAIR} --output none.csv`, 'Choose one'],
])('"%s" is refused', async (command, message) => {
  expect(await space.refusal(command)).toContain(message);
});

test('a vote over submissions joins them by id, has no score, and overwrites nothing unasked', async () => {
  const command = 'blend --submission x.csv --submission y.csv --output vote.csv';
  await writeFile(space.path('x.csv'), 'Id,Target\n1,0.25\n2,0.5\n3,0.75\n');
  await writeFile(space.path('y.csv'), 'Id,Target\n3,0.25\n1,0\n2,1\n');
  expect(await space.run(command)).toContain('no score');
  expect([...(await space.scores('vote.csv'))]).toEqual([
    ['1', 0.125],
    ['2', 0.75],
    ['3', 0.5],
  ]);
  expect(await space.refusal(command)).toContain('--overwrite');
  expect(await space.refusal(command.replace('vote.csv', 'x.csv --overwrite'))).toContain('one of the submissions');
});
