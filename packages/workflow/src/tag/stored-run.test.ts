import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../test/sandbox.ts';
import { notesApp } from '../../test/tagging.ts';
import { openTagger, openTagRun, runCommand } from '../index.ts';
import { documentsAt, readTagDataset, rowsOfSplit } from './dataset.ts';
import { readTestValues } from './probabilities.ts';

const STORED = join(import.meta.dirname, '../../fixtures/tag-run-format-3');

test('a run of format 3 gives its stored probabilities', async () => {
  const member = await openTagRun(STORED);
  const dataset = await readTagDataset(member.run);
  const tagger = await openTagger({}, member, { note: () => undefined, resident: false });
  onTestFinished(() => tagger.close());
  const fresh = await tagger.probabilities(documentsAt(dataset, rowsOfSplit(dataset, 'test')));
  const stored = await readTestValues(member.run, dataset, member.folds);
  expect(stored).toHaveLength(3);
  expect(fresh.map(({ values }) => [...values])).toEqual(
    stored.map((values) => [...values].map((value): unknown => expect.closeTo(value, 3))),
  );
});

test('a run of format 3 gives its stored submission', async () => {
  const box = await createSandbox((invocation) => runCommand(notesApp, invocation));
  onTestFinished(box.remove);
  await box.copy(STORED, 'run');
  await appendFile(box.path('run/test.json'), '\n');
  expect(await box.run('submit --run run --data run --output fresh.csv')).toContain('Predicting afresh');
  expect(await readFile(box.path('fresh.csv'), 'utf8')).toBe(await readFile(join(STORED, 'submission.csv'), 'utf8'));
});
