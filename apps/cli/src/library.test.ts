import { afterAll, beforeAll, expect, expectTypeOf, test, vi } from 'vitest';
import { createWorkspace, tickets, type Workspace } from '../fixtures/workspace.ts';
import { load, train, type TrainOptions } from './index.ts';

let work: Workspace;
let options: TrainOptions;

beforeAll(async () => {
  work = await createWorkspace();
  await work.csv('tickets.csv', tickets(150));
  const rates = { learningRate: 0.002, headLearningRate: 0.02, dropout: 0 };
  options = {
    ...{ file: work.path('tickets.csv'), out: work.path('run'), text: 'body', label: ['queue', 'hours'] },
    settings: { model: work.path('encoder'), device: 'cpu', precision: 'fp32', xla: 'off', ...rates },
  };
});
afterAll(() => work.remove());

test('trains, loads and predicts without printing or listening for signals', async () => {
  const spies = [vi.spyOn(process.stdout, 'write'), vi.spyOn(process.stderr, 'write')];
  const listen = vi.spyOn(process, 'on');
  const { folder, labels } = await train(options);
  const model = await load(folder, { labels: { queue: 'class', hours: 'regression' } });
  const one = await model.predict('please help with my urgent parcel today');
  const many = await model.predict([
    { body: 'please help with my urgent parcel today' },
    'hello my password since last',
  ]);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  expect(listen.mock.calls.map(([event]) => event)).not.toContain('SIGINT');
  vi.restoreAllMocks();

  expect(labels).toMatchObject([
    { column: 'queue', kind: 'class', heldOutRows: 30, baselines: { majority: 1 / 3 } },
    { column: 'hours', kind: 'regression', decidable: null },
  ]);
  expectTypeOf(one.queue.label).toBeString();
  expect(many.map(({ queue }) => queue.label)).toEqual(['shipping', 'login']);
  expect(one.queue.confidence).toBe(one.queue.probabilities.shipping);
  expect(one.queue.confidence).toBeCloseTo(many[0]?.queue.confidence ?? NaN, 4);
  expect(one.hours.value).toBeLessThan(300);
  expect(await model.predict([])).toEqual([]);
  await expect(model.predict({ text: 'hello' })).rejects.toThrow('Input 1 has no "body"');
  model.close();
  await expect(model.predict('hello')).rejects.toThrow('is closed');
  await expect(load(folder, { labels: { hours: 'class' } })).rejects.toThrow('as regression, not class');
});

test('an aborted training resumes', async () => {
  const controller = new AbortController();
  const short = { ...options, out: work.path('stopped'), settings: { ...options.settings, epochs: 2 } };
  const log = (line: string) => line.includes('epoch 1') && controller.abort(new Error('Enough.'));
  await expect(train({ ...short, log, signal: controller.signal })).rejects.toThrow('Enough.');
  const lines: string[] = [];
  await train({ ...short, log: (line) => lines.push(line) });
  expect(lines).toContain('Fold 0: Resuming after step 15.');
});

test('a run of pairs takes records, not strings', async () => {
  const { folder } = await train({
    ...options,
    out: work.path('pair'),
    text: ['id', 'body'],
    settings: { model: 'tfidf' },
  });
  const model = await load(folder);
  expect(await model.predict({ id: null, body: 'refund' })).toMatchObject({ queue: { label: 'billing' } });
  await expect(model.predict('refund')).rejects.toThrow('Give a record with "id", "body".');
});
