import { writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorkspace, type Workspace } from '../fixtures/workspace.ts';

const TRUTH = 'Id,Target\na,0\nb,0\nc,1\nd,1\n';

let space: Workspace;

beforeAll(async () => {
  space = await createWorkspace();
});
afterAll(() => space.remove());

async function score(truth: string, lines: string) {
  await writeFile(space.path('truth.csv'), truth);
  await writeFile(space.path('submission.csv'), `Id,Target\n${lines}`);
  return space.attempt('score --truth truth.csv --submission submission.csv');
}

test('rows are joined by id, not by order', async () => {
  // Three of the four pairs of a positive and a negative are in order.
  expect((await score(TRUTH, 'd,0.8\na,0.1\nc,0.35\nb,0.4\n')).output).toBe('roc_auc 0.750000\n');
});

test.each([
  ['a missing id', TRUTH, 'a,0\nb,0\nc,1\n', /truth\.csv, line 5: id "d" is not in/],
  ['an unknown id', TRUTH, 'e,0\n', /submission\.csv, line 2: id "e" is not in/],
  ['a repeated id', TRUTH, 'a,0\na,1\n', /line 3: id "a" is already used/],
  ['a score that is no number', TRUTH, 'a,NaN\n', /line 2: column "Target" holds "NaN"/],
  ['a truth of one class', 'Id,Target\na,1\n', 'a,0.5\n', /roc_auc is undefined/],
])('%s is refused', async (...[, truth, lines, message]) => {
  const { code, error } = await score(truth, lines);
  expect(code).toBe(1);
  expect(error).toMatch(message);
});
