import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { rocAuc } from '@medalist/metrics';
import { expect, onTestFinished, test } from 'vitest';
import { createWorkspace, SAMPLE, sampleRows } from '../fixtures/workspace.ts';

test('the sample is what its generator writes', async () => {
  const space = await createWorkspace();
  onTestFinished(space.remove);
  const generator = join(SAMPLE, 'generate.ts');
  execFileSync(process.execPath, ['--import=tsx', '--conditions=medalist-source', generator, space.path('made')]);
  const stored = await space.contents('datasets/hallucination/sample');
  expect(await space.contents('made')).toEqual({ 'train.csv': stored['train.csv'], 'test.csv': stored['test.csv'] });
});

test('wording tells part of the label, and length nothing', async () => {
  const rows = await sampleRows();
  const aucOf = (score: (answer: string) => number) =>
    rocAuc(
      rows.map((row) => Number(row[3])),
      rows.map((row) => score(row[2])),
    );
  const byWording = aucOf((answer) => Number(/Rumor|surely|legend|secret/.test(answer)));
  expect(byWording).toBeGreaterThan(0.7);
  expect(byWording).toBeLessThan(0.9);
  expect(Math.abs(aucOf((answer) => answer.split(/\s/).length) - 0.5)).toBeLessThan(0.06);
  expect(rows.some((row) => row[2] === '')).toBe(true);
});
