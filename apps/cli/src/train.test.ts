import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at, createRandom, shuffled } from '@medalist/core';
import { appendColumns } from '@medalist/data';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWorkspace, FILLER, LEARN, LINEAR, QUEUES, tickets, type Workspace } from '../fixtures/workspace.ts';

let work: Workspace;

beforeAll(async () => {
  work = await createWorkspace();
  await work.csv('tickets.csv', tickets(240));
  await work.csv('new.csv', tickets(60, 1));
});
afterAll(() => work.remove());

test('learns a class, several labels and a number at once, and the same command again only reports', async () => {
  const labels = '--label queue --label tags --label hours';
  const command = `train tickets.csv --text body ${labels} --out all --set emptyLabels=none ${LEARN}`;
  const output = await work.run(command);
  expect(output).toMatch(/Label "queue": one class.*\nLabel "tags": multi-label.*\n.*\nLabel "hours": regression/);
  expect(output).toContain('--set labelKinds=class,multi-label,regression');
  expect(output).toMatch(/epochs=\d+ +\d+ steps/);
  expect(output).toContain('Estimated time: under a minute');
  expect(output).toMatch(/"queue": accuracy .* on 48 held-out rows.*\n +Baselines: majority .* 0\.333; TF-IDF/);
  expect(output).toMatch(/% of rows can be decided at 95% precision: those with a confidence of at least 0\.\d+/);
  const { queue, tags, hours } = await work.scores('all');
  expect([queue?.metric, tags?.metric, hours?.metric]).toEqual(['accuracy', 'micro_f1', 'r2']);
  for (const target of [queue, tags, hours]) expect(target?.oof).toBeGreaterThan(0.9);

  const before = await work.contents('all');
  expect(await work.run(command)).toContain('Fold 0: already finished');
  expect(await work.contents('all')).toEqual(before);
  expect(await work.refusal(`${command} --epochs 1`)).toMatch(/epochs \(\d+ -> 1\).*--overwrite/);

  await work.run('predict all new.csv --output all.csv');
  const rows = await work.rows('all.csv');
  const share = (isRight: (row: Record<string, string>) => boolean) => rows.filter(isRight).length / rows.length;
  expect(share((row) => row.queue === row.queue_input)).toBeGreaterThan(0.9);
  expect(share((row) => row.tags === row.tags_input)).toBeGreaterThan(0.8);
  expect(share((row) => Math.abs(Number(row.hours) - Number(row.hours_input)) < 100)).toBeGreaterThan(0.9);
});

test('windows find a label that only the end of a long text gives', async () => {
  const random = createRandom(0);
  const start = () => [...shuffled(FILLER, random), ...Array<string>(25).fill('the')].join(' ');
  await work.csv(
    'long.csv',
    tickets(150).map(({ queue }) => ({ body: `${start()} ${QUEUES[queue]?.join(' ') ?? ''}`, queue })),
  );
  const command = `train long.csv ${LEARN} --set maxTokens=24`;
  expect(await work.run(`${command} --out windows`)).toMatch(/150 rows read in several windows; no row truncated/);
  expect((await work.scores('windows')).queue?.oof).toBeGreaterThan(0.9);

  const cut = await work.run(`${command} --out cut --set maxWindows=1 --epochs 3`);
  expect(cut).toContain('150 of 150 rows truncated');
  expect(cut).toContain('TF-IDF beats this model here. Use it alone with --model tfidf');
  expect((await work.scores('cut')).queue?.oof).toBeLessThan(0.6);
});

test('every format gives the same run', async () => {
  await work.copy(join(import.meta.dirname, '../fixtures/tickets.parquet'), 'same.parquet');
  const outcomes = [];
  for (const format of ['parquet', 'csv', 'tsv', 'json', 'jsonl', 'arrow']) {
    const [input, output] = [work.path('same.parquet'), work.path(`same.${format}`)];
    const compute = (rows: readonly unknown[]) => rows.map(() => []);
    if (input !== output) await appendColumns({ input, output, columns: {}, added: [], compute });
    await work.run(`train same.${format} --label queue --label tags --out ${format} ${LINEAR}`);
    await work.run(`predict ${format} same.${format} --output ${format}.csv`);
    outcomes.push([await work.config(format), await work.rows(`${format}.csv`)]);
  }
  expect(at(outcomes, 0)[0]).toMatchObject({ labelColumns: [{ kind: 'class' }, { kind: 'multi-label' }] });
  for (const outcome of outcomes) expect(outcome).toEqual(outcomes[0]);
});

test('a third text is joined to the second', async () => {
  await work.csv(
    'three.csv',
    tickets(60).map(({ body, queue }, row) => ({ id: 'hello', split: `order ${row}`, label: body, queue })),
  );
  const output = await work.run(
    `train three.csv --text id --text split --text label --label queue --out three ${LINEAR}`,
  );
  expect(output).toContain('Text: "id", paired with "split", "label" joined.');
  expect((await work.rows('three/tables/sample-predictions.csv'))[0]?.second_text).toMatch(/^order \d+\n\w+/);
  expect((await work.scores('three')).queue?.oof).toBeGreaterThan(0.8);
});

test('says what is unlabelled, repeated, respelled or shared with the validation file', async () => {
  const rows = tickets(60).map(({ body, queue }) => ({ body, queue }));
  const odd = [{ body: 'hello', queue: '' }, at(rows, 0), { body: 'refund', queue: ' BILLING ' }];
  await work.csv('messy.csv', [...rows, ...odd]);
  await work.csv('valid.csv', [...rows.slice(1, 3), ...tickets(9, 2).map(({ body, queue }) => ({ body, queue }))]);
  const output = await work.run(`train messy.csv --valid valid.csv --out messy ${LINEAR}`);
  expect(output).toContain('Reading "BILLING" as "billing"');
  expect(output).toMatch(/messy.csv: 62 rows; 22 labelled billing;.* 1 more without a label, set aside; 1 repeating/);
  expect(output).toMatch(/valid.csv: .* 2 repeating a training row/);
  expect(output).toContain('on 11 held-out rows');
});

test('a lopsided column is scored by macro F1, unless another metric is set', async () => {
  await work.csv(
    'rare.csv',
    tickets(150).map(({ body }) => ({ body, label: Number(body.includes('refund') && body.includes('angry')) })),
  );
  expect(await work.run(`train rare.csv --out rare ${LINEAR}`)).toMatch(/metric=macro_f1 +one label has/);
  expect(await work.run(`train rare.csv --out auc ${LINEAR} --set metric=roc_auc`)).toContain('"label": ROC AUC');
  expect((await work.scores('auc')).label?.oof).toBeGreaterThan(0.9);
});

test('columns that cannot be told apart are listed, with a command that works', async () => {
  const message = await work.refusal(`train tickets.csv --out asked ${LINEAR}`);
  expect(message).toContain('Any of "queue", "tags", "hours" could be the label');
  expect(message).toContain('Its columns are "id", "body", "queue", "tags", "hours".');
  expect(await work.run(at(message.trimEnd().split('pnpm medalist '), 1))).toContain('"queue": accuracy');
});

test("a column's name stays one word in a suggested command", async () => {
  await work.csv(
    'odd.csv',
    tickets(20).map(({ body, queue, tags }) => ({ "it's $(text)": body, queue, tags })),
  );
  expect(await work.refusal('train odd.csv --out odd')).toContain(`--text 'it'\\''s $(text)' --label queue`);
});

test('a title above the header needs the columns to be named, and the message says so', async () => {
  await writeFile(work.path('titled.csv'), `Ticket report\n\n${await readFile(work.path('new.csv'), 'utf8')}`);
  expect(await work.refusal(`train titled.csv --out titled ${LINEAR}`)).toContain('A title above the header');
  expect(await work.run(`train titled.csv --text body --label queue --out titled ${LINEAR}`)).toContain('60 rows');
});

describe('a mistake gets a message and leaves no folder', () => {
  beforeAll(async () => {
    await work.csv(
      'one.csv',
      [...Array(6).keys()].map((row) => ({ body: `text ${row}`, queue: 'a', none: '' })),
    );
    await work.csv(
      'prices.csv',
      [...Array(30).keys()].map((row) => ({ body: 'a', price: row === 7 ? 'N/A' : row + 0.5 })),
    );
    await writeFile(work.path('empty.csv'), 'body,queue\n');
  });
  const usual = 'tickets.csv --text body --label queue';

  test.each([
    ['', /needs FILE/],
    ['missing.csv', /There is no file .*missing.csv/],
    [`${usual} extra.csv`, /"extra.csv" follows no option/],
    ['tickets.csv --text body --label qeueu', /no column "qeueu". Did you mean "queue"/],
    ['tickets.csv --text body --text Queue --label queue', /"queue" is a label and also a text/],
    [`${usual} --label QUEUE`, /"queue" is given twice/],
    ['tickets.csv --text body --label id', /240 different values in 240 rows.*ids or free text/],
    [`${usual} --id tags`, /line \d+: (id .* is already used|column "tags" is empty)/],
    [`${usual} --set epocs=3`, /no setting "epocs". Did you mean "epochs"/],
    [`${usual} --lable x`, /Did you mean "--label"/],
    [`${usual} --task rank`, /no task "rank"/],
    [`${usual} --preset quik`, /Did you mean "quick"/],
    [`${usual} --set metric=roc_auc`, /needs two labels, and "queue" has 3/],
    [`${usual} --set labelKinds=class,class`, /has 2 kinds for "queue"/],
    [`${usual} --set labelKinds=regression`, /line 2: column "queue" holds "billing". Write a number/],
    [`${usual} --valid new.csv --folds 3`, /validation file replaces folds/],
    ['one.csv --text body --label queue', /every row is labelled a/],
    ['one.csv --text body --label none', /no row has a label in "none"/],
    ['one.csv --text none --label queue', /no labelled row has text in "none"/],
    ['prices.csv --text body --label price', /line 9: column "price" holds "N\/A"/],
    ['empty.csv', /has no rows/],
  ])('train %s', async (args, message) => {
    expect(await work.refusal(`train ${args} --out refused ${LINEAR}`.replace('  ', ' '))).toMatch(message);
    expect(existsSync(work.path('refused'))).toBe(false);
  });
});

test.each(['train', 'predict', 'evaluate', 'blend', 'doctor'])('%s is listed and has its own help', async (name) => {
  expect(await work.run('--help')).toMatch(new RegExp(`^  ${name} `, 'm'));
  expect(await work.run(`${name} --help`)).toContain(`Usage: pnpm medalist ${name}`);
});
