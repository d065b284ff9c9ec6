import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pagesApp } from '../../test/answering.ts';
import { createSandbox } from '../../test/sandbox.ts';
import { MICRO_F1, openSpanRun, readAnsweredOutOfFold, runCommand, scoreAnswers } from '../index.ts';

const STORED = join(import.meta.dirname, '../../fixtures/span-run-format-3');

test('a run of format 3 gives its stored score', async () => {
  const { run, config, finished } = await openSpanRun(STORED);
  const answered = readAnsweredOutOfFold(run, { folds: finished, config, metric: MICRO_F1 });
  const { score, parts } = await scoreAnswers(answered, MICRO_F1);
  expect(JSON.parse(await readFile(run.metrics, 'utf8'))).toMatchObject({ oof: score, answering: { parts } });
});

test('a run of format 3 gives its stored submission, from its guesses and from its model', async () => {
  const box = await createSandbox((invocation) => runCommand(pagesApp, invocation));
  onTestFinished(box.remove);
  await box.copy(STORED, 'run');
  await box.run('submit --run run --output stored.csv');
  await appendFile(box.path('run/test.json'), '\n');
  expect(await box.run('submit --run run --data run --output fresh.csv')).toContain('Predicting afresh');
  const expected = await readFile(join(STORED, 'submission.csv'), 'utf8');
  for (const name of ['stored.csv', 'fresh.csv']) expect(await readFile(box.path(name), 'utf8')).toBe(expected);
});
