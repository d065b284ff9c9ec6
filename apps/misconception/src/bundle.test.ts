import { execFileSync } from 'node:child_process';
import { readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand } from '@medalist/workflow';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../../packages/workflow/test/sandbox.ts';
import { misconception } from './app.ts';

test.runIf(process.platform === 'linux')("a bundle submits for its run's own test file as the run does", async () => {
  const space = await createSandbox((invocation) => runCommand(misconception, invocation));
  onTestFinished(space.remove);
  await symlink(join(import.meta.dirname, '../..'), space.path('apps'));
  await space.copy(join(import.meta.dirname, '../../../datasets/misconception/sample'), 'data');
  await space.run('train --data data --model tfidf --only-fold 0 --out run');
  await space.run('submit --run run --output stored.csv');
  await space.run('bundle --run run --out packed');
  execFileSync('sh', ['packed/submit.sh', 'data', '--output', 'bundled.csv'], { cwd: space.path('.') });
  expect(await readFile(space.path('bundled.csv'), 'utf8')).toBe(await readFile(space.path('stored.csv'), 'utf8'));
});
