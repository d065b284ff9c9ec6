import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { SubmissionFormat } from '../classify/description.ts';
import { accuracy } from '../classify/metrics.ts';
import { binaryProbabilityFormat, topLabelsFormat } from '../classify/submissions.ts';
import { voteOverSubmissions } from './vote.ts';

const SINGLE = topLabelsFormat('id', 'answer');
const RANKED = topLabelsFormat('id', 'answer', 3);

/** Each file is a list of cells, with ids from 0. */
async function vote(submission: SubmissionFormat, files: string[][], labelNames?: string[]): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const submissions = [];
  for (const [index, cells] of files.entries()) {
    const path = join(folder, `${index}.csv`);
    await writeFile(path, ['id,answer', ...cells.map((cell, id) => `${id},${cell}`)].join('\n'));
    submissions.push(path);
  }
  const targets = [{ name: 'answer', metric: accuracy, labelNames }];
  const output = join(folder, 'vote.csv');
  const description = { idColumn: 'id', columns: [], texts: {}, inputs: () => [], targets, submission };
  await voteOverSubmissions(description, { submissions, output, note: () => undefined });
  const [, ...lines] = (await readFile(output, 'utf8')).trimEnd().split(/\r?\n/);
  return lines.map((line) => line.slice(line.indexOf(',') + 1));
}

test('single labels go to the majority, and in a tie to the earliest file', async () => {
  expect(
    await vote(SINGLE, [
      ['a', 'b', 'type'],
      ['c', 'a', 'type 2'],
      ['c', 'c', 'type 2'],
    ]),
  ).toEqual(['c', 'b', 'type 2']);
});

test('ranked lists are merged by reciprocal rank, with only labels that some file names', async () => {
  const files = [
    ['a b c', 'a a a', 'd a'],
    ['d b c', 'a', 'a d'],
    ['e b c', '', ''],
  ];
  expect(await vote(RANKED, files)).toEqual(['b a c', 'a', 'd a']);
});

test('scores on different scales count equally', async () => {
  const files = [
    ['0.1', '0.2', '0.3', '0.4'],
    ['-50', '900', '20', '10'],
  ];
  expect(await vote(binaryProbabilityFormat('id', 'answer'), files, ['0', '1'])).toEqual([
    '0.125',
    '0.625',
    '0.625',
    '0.625',
  ]);
});

test('other ids and unknown labels are refused', async () => {
  await expect(vote(SINGLE, [['a', 'b'], ['a']])).rejects.toThrow(/0\.csv, line 3: id "1" is not in .*1\.csv/);
  await expect(vote(SINGLE, [['a'], ['a', 'b']])).rejects.toThrow(/1\.csv, line 3: id "1" is not in .*0\.csv/);
  await expect(vote(SINGLE, [['a'], ['z']], ['a', 'b'])).rejects.toThrow('"z" is not one of the labels');
});
