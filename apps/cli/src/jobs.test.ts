import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorkspace, LINEAR, tickets, type Workspace } from '../fixtures/workspace.ts';

const OPTIONS = `tickets.csv --text body --label queue --folds 2 ${LINEAR}`;

let work: Workspace;

beforeAll(async () => {
  work = await createWorkspace();
  await work.csv('tickets.csv', tickets(60));
  // Workers are started as this process seems to have been.
  process.execArgv = ['--import=tsx', '--conditions=medalist-source'];
  process.argv[1] = join(import.meta.dirname, 'main.ts');
});
afterAll(() => work.remove());

test("a worker finds the task from the run alone, and gives a plain train's predictions", async () => {
  await work.run(`train ${OPTIONS} --out plain`);
  expect(await work.run(`train ${OPTIONS} --out jobs --executor local --only-fold 1`)).toContain('1 job to do');
  const [plain, jobs] = [await work.contents('plain/fold-1'), await work.contents('jobs/fold-1')];
  expect(plain).toHaveProperty(['oof.arrow'], jobs['oof.arrow']);
});

test('a sweep over seeds keeps the folds, and its winner predicts', async () => {
  const output = await work.run(`sweep ${OPTIONS} --out sweep --vary seed=1,2`);
  await work.run(`predict ${String(/Best: (\S+),/.exec(output)?.[1])} tickets.csv --output answers.csv`);
  expect(await work.rows('answers.csv')).toHaveLength(60);
  expect(await work.run('status sweep')).toContain('4 of 4 jobs finished');
});
