import { readFile, rename, rm } from 'node:fs/promises';
import { at } from '@medalist/core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorkspace, LEARN, LINEAR, tickets, type Workspace } from '../fixtures/workspace.ts';

let work: Workspace;
const fresh = tickets(30, 1);
const TRAIN = 'train tickets.csv --text body --label queue --id id';

beforeAll(async () => {
  work = await createWorkspace();
  await work.csv('tickets.csv', tickets(150));
  await work.csv('new.csv', fresh);
  await work.run(`${TRAIN} --out first ${LEARN}`);
  await rename(work.path('first'), work.path('run'));
  await rm(work.path('encoder'), { recursive: true });
});
afterAll(() => work.remove());

test('a moved run keeps every column, and moves aside those in its way', async () => {
  const output = await work.run('predict run new.csv --output out.csv');
  expect(output).toContain(`The input's "queue" is kept as "queue_input".`);
  const rows = await work.rows('out.csv');
  expect(Object.keys(at(rows, 0))).toEqual(['id', 'body', 'queue_input', 'tags', 'hours', 'queue', 'queue_confidence']);
  expect(rows.map(({ id, body, queue }) => [id, body, queue])).toEqual(
    fresh.map(({ id, body, queue }) => [id, body, queue]),
  );
  expect(rows.every((row) => Number(row.queue_confidence) > 0.5 && Number(row.queue_confidence) < 1)).toBe(true);

  await work.run('predict run out.csv --output again.jsonl');
  expect(Object.keys(at(await work.rows('again.jsonl'), 0))).toEqual([
    'id',
    'body',
    'queue_input',
    'tags',
    'hours',
    'queue_input_2',
    'queue_confidence_input',
    'queue',
    'queue_confidence',
  ]);
});

test('rows keep their order over several pieces, and empty texts are counted', async () => {
  const bodies = ['', ...Array.from({ length: 4200 }, (_, row) => at(fresh, row % 7).body)];
  await work.jsonl(
    'many.jsonl',
    bodies.map((Body) => ({ Body })),
  );
  expect(await work.run('predict run many.jsonl --output many.csv')).toMatch(/Wrote 4,201 rows.*\n1 row had no text/);
  const answers = (await work.rows('many.csv')).slice(1).map(({ queue }) => queue);
  expect(answers).toEqual(answers.map((_, row) => at(fresh, row % 7).queue));
});

test.each([
  ['run new.csv', /Add --output/],
  ['run --output x.csv', /needs RUN and FILE, and was given only "run"/],
  ['new.csv run --output x.csv', /new.csv is not a run/],
  ['run new.csv --output new.csv', /this is the input file/],
  ['run new.csv --output tickets.csv', /holds the labelled rows of this run/],
  ['run new.csv --output run/examples.arrow', /belongs to/],
  ['run run/tables/labels.csv --output x.csv', /no column "body"/],
  ['run new.csv --output x.xlsx', /End the name in .csv/],
])('predict %s is refused and changes no file', async (args, message) => {
  const before = await work.contents('.');
  expect(await work.refusal(`predict ${args}`)).toMatch(message);
  expect(await work.contents('.')).toEqual(before);
});

test('evaluate counts a label that the run never saw as wrong, and knows the others in any case', async () => {
  const labels = new Map([
    [0, 'sales'],
    [3, 'sales'],
    [6, 'sales'],
    [1, 'LOGIN'],
    [2, ''],
  ]);
  await work.csv(
    'known.csv',
    fresh.map(({ body, queue }, row) => ({ body, queue: labels.get(row) ?? queue })),
  );
  const output = await work.run('evaluate run known.csv');
  expect(output).toContain('1 row without a label, set aside.');
  expect(output).toContain(`accuracy ${(26 / 29).toFixed(3)} on 29 rows`);
  expect(output).toContain('never saw "sales", on 3 rows. They count as wrong.');
  expect(output).toMatch(/billing +7 +0\.700 +1\.000 +0\.824\n +login +10 +1\.000.*\n.*\n +sales +3 +0\.000/);
  expect(output).not.toContain('Warning');
});

test('evaluate warns of rows that were trained on', async () => {
  const output = await work.run('evaluate run tickets.csv');
  expect(output).toContain('Warning: the run was trained on 120 of these 150 rows');
  const heldOut = (await work.scores('run')).queue?.oof?.toFixed(3) ?? '';
  expect(output).toContain(`Without the rows trained on, accuracy ${heldOut} on 30 rows`);
});

test('evaluate scores the label columns that the file has', async () => {
  await work.run(`train tickets.csv --label queue --label tags --label hours --out kinds ${LINEAR}`);
  await work.csv(
    'some.csv',
    fresh.map(({ body, tags, hours }, row) => ({ body, hours, tags: row === 0 ? 'calm' : tags })),
  );
  const output = await work.run('evaluate kinds some.csv');
  expect(output).toContain('"queue": the file has no such column.');
  const angry = fresh.slice(1).filter(({ tags }) => tags.includes('angry')).length;
  expect(output).toMatch(new RegExp(`angry +${angry} +\\S+ +1\\.000[^]*calm +1 +0\\.000`));
  expect(output).toMatch(/"hours": R² 0\.[89].*\n +A prediction is off by/);
  await work.csv('bare.csv', [{ body: 'hello', qeue: 'login' }]);
  expect(await work.refusal('evaluate run bare.csv')).toContain('The nearest is "qeue"');
});

test('runs that read different columns are not blended', async () => {
  await work.run(`train tickets.csv --text tags --label queue --id id --out other ${LINEAR}`);
  expect(await work.refusal('blend --run run --run other --out mixed')).toMatch(/Train both on the same columns/);
});

test('a blend predicts and is evaluated as a run is', async () => {
  await work.run(`${TRAIN} --out linear ${LINEAR}`);
  await work.run('blend --run run --run linear --out blend');
  await work.run('predict blend new.csv --output blend.csv');
  expect((await work.rows('blend.csv')).map(({ queue }) => queue)).toEqual(fresh.map(({ queue }) => queue));
  expect(await readFile(work.path('blend.csv'), 'utf8')).toContain('queue_confidence');
  expect(await work.run('evaluate blend tickets.csv')).toContain('trained on 120 of these 150 rows');
});
