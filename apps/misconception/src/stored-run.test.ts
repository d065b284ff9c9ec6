import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readArrow, writeCsv } from '@medalist/data';
import { runCommand } from '@medalist/workflow';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../../packages/workflow/test/sandbox.ts';
import { misconception } from './app.ts';

test('a blend of format 2 and its members give the stored submission, stored and afresh', async () => {
  const space = await createSandbox((invocation) => runCommand(misconception, invocation));
  onTestFinished(space.remove);
  await rm(space.path('encoder'), { recursive: true });
  await space.copy(join(import.meta.dirname, '../fixtures/blend-format-2'), 'blend');
  const textOf = (name: string) => readFile(space.path(name), 'utf8');
  const expected = await textOf('blend/submission.csv');

  const schema = { id: 'text', split: 'text', questionId: 'text', answer: 'text', studentExplanation: 'text' } as const;
  const { id, split, questionId, answer, studentExplanation } = (
    await readArrow(space.path('blend/examples.arrow'), schema)
  ).columns;
  // The run reads no word of the question.
  const rows = [...id.keys()]
    .filter((row) => split[row] === 'test')
    .map((row) => [id, questionId, [], answer, studentExplanation].map((column) => column[row] ?? ''));
  const header = ['row_id', 'QuestionId', 'QuestionText', 'MC_Answer', 'StudentExplanation'];
  await writeCsv(space.path('other/test.csv'), header, rows);

  await space.run('submit --run blend --output stored.csv');
  expect(await textOf('stored.csv')).toBe(expected);
  expect(await space.run('submit --run blend --data other --output fresh.csv')).toContain('Predicting afresh');
  expect(await textOf('fresh.csv')).toBe(expected);
});
