import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorkspace } from '../fixtures/workspace.ts';

test('a run of format 2 gives its stored answers', async () => {
  const space = await createWorkspace();
  onTestFinished(space.remove);
  await space.copy(join(import.meta.dirname, '../fixtures/run-format-2'), 'run');
  await space.run('predict run run/rows.csv --output answers.csv');

  const cellsOf = async (name: string) =>
    (await space.rows(name)).flatMap((row) =>
      Object.values(row).map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell)),
    );
  const stored = await cellsOf('run/answers.csv');
  expect(stored).toHaveLength(6 * 7);
  expect(await cellsOf('answers.csv')).toEqual(
    stored.map((cell): unknown => (typeof cell === 'number' ? expect.closeTo(cell, cell > 1 ? 1 : 3) : cell)),
  );
});
