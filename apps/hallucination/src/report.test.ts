import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorkspace } from '../fixtures/workspace.ts';

test('a run of format 1 gets a report, whose ROC curve has its stored score', async () => {
  const space = await createWorkspace();
  onTestFinished(space.remove);
  await space.copy(join(import.meta.dirname, '../fixtures/run-format-1'), 'run');
  await space.run('report --run run');
  expect(await readFile(space.path('run/report.html'), 'utf8')).toContain('The area under it is 0.4010.');
});
