import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readArrow, writeCsv } from '@medalist/data';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createWorkspace, largestGap, type Workspace } from '../fixtures/workspace.ts';

let space: Workspace;

beforeAll(async () => {
  space = await createWorkspace();
  await space.copy(join(import.meta.dirname, '../fixtures/run-format-1'), 'run');
  await rename(space.path('run/submission.csv'), space.path('expected.csv'));
  for (const name of ['encoder', 'data', 'datasets']) await rm(space.path(name), { recursive: true });
});
afterAll(() => space.remove());

test('a run of format 1 submits its stored predictions', async () => {
  await space.run('submit --run run');
  expect([...(await space.scores('run/submission.csv'))]).toEqual([...(await space.scores('expected.csv'))]);
});

test('its models give the stored numbers afresh', async () => {
  const { columns } = await readArrow(space.path('run/examples.arrow'), {
    id: 'text',
    split: 'text',
    prompt: 'text',
    answer: 'text',
    answerMissing: 'float32',
  });
  const rows = columns.id
    .map((id, row) => [id, columns.prompt[row] ?? '', columns.answerMissing[row] ? '' : (columns.answer[row] ?? '')])
    .filter((_, row) => columns.split[row] === 'test');
  await writeCsv(space.path('other/test.csv'), ['Id', 'Prompt', 'Answer'], rows.reverse());

  expect(await space.run('submit --run run --data other --output fresh.csv')).toContain('Predicting afresh');
  const [fresh, expected] = [await space.scores('fresh.csv'), await space.scores('expected.csv')];
  expect([...fresh.keys()]).toEqual([...expected.keys()].reverse());
  expect(largestGap(fresh, expected)).toBeLessThan(1e-5);
  expect(Math.max(...expected.values()) - Math.min(...expected.values())).toBeGreaterThan(0.01);
});
