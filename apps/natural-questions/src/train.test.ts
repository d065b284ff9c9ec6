import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createRandom, shuffled } from '@medalist/core';
import { runCommand } from '@medalist/workflow';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createSandbox, TINY } from '../../../packages/workflow/test/sandbox.ts';
import { example, SAMPLE, span } from '../fixtures/example.ts';
import { naturalQuestions } from './app.ts';

const HEADER = 'example_id,PredictionString';
const { train: TRAIN, test: TEST } = naturalQuestions.files;
const LEARN = `${TINY} --folds 1 --set learningRate=0.005 --set headLearningRate=0.02 --set dropout=0`;

const WORDS = 'rain falls on old streets here'.split(' ');

let space: Awaited<ReturnType<typeof createSandbox>>;
const read = (name: string) => readFile(space.path(name), 'utf8');
const scoreOf = async (files: string) => Number((await space.run(`score ${files}`)).replace('micro_f1', ''));

beforeAll(async () => {
  space = await createSandbox((invocation) => runCommand(naturalQuestions, invocation));
  await space.copy(SAMPLE, 'datasets/natural-questions/sample');
  await space.useWordsOf(`who is the mayor ada holm ${WORDS.join(' ')}`);
});
afterAll(() => space.remove());

describe('score', () => {
  const files = '--truth truth.jsonl --submission made.csv';
  const RIGHT = ['1_long,4:9', '1_short,6:8', '2_long,', '2_short,', '3_long,10:15', '3_short,YES'];
  const submit = (rows: readonly string[]) => writeFile(space.path('made.csv'), [HEADER, ...rows].join('\n'));

  beforeAll(async () => {
    const marked = (long: object, yesNo: string) => ({
      annotations: [{ long_answer: long, short_answers: [], yes_no_answer: yesNo }],
    });
    const truth = [example('1'), example('2', marked(span(-1, -1), 'NONE')), example('3', marked(span(10, 15), 'YES'))];
    await writeFile(space.path('truth.jsonl'), truth.join(''));
  });

  test("2 right, 1 wrong, 1 spurious and 1 missed are 4/7 by Kaggle's rule", async () => {
    await submit(RIGHT.toReversed());
    expect(await scoreOf(files)).toBe(1);
    await submit(['1_long,3:10', '1_short,6:8', '2_long,10:15', '2_short,', '3_long,', '3_short,YES']);
    expect(await scoreOf(files)).toBeCloseTo(4 / 7, 5);
  });

  test.each([
    ['1_long,YES', 'line 2: "YES" is no long answer'],
    ['1_long,9:4', '"9:4" is no long answer'],
    ['1,4:9', '"1" names no answer'],
  ])('%s is refused', async (row, message) => {
    await submit(RIGHT.with(0, row));
    expect(await space.refusal(`score ${files}`)).toContain(message);
  });
});

/** Pages of three paragraphs. The answer is a name behind a tag in any of them, and every fourth page has none. */
function pages(count: number, seed: number): string {
  const random = createRandom(seed, 'pages');
  return Array.from({ length: count }, (_, index) => {
    const tokens = ['<H1>', `Page${index}`, '</H1>'];
    let annotation = { long_answer: span(-1, -1), short_answers: Array<object>(), yes_no_answer: 'NONE' };
    const candidates = [0, 1, 2].map((paragraph) => {
      const start = tokens.length;
      const name = paragraph === index % 4 ? ['<B>', 'Ada', 'Holm', '</B>'] : [];
      const end = tokens.push('<P>', ...shuffled(WORDS, random).slice(3), ...name, 'here', '</P>');
      if (name.length > 0)
        annotation = { ...annotation, long_answer: span(start, end), short_answers: [span(end - 5, end - 3)] };
      return { ...span(start, end), top_level: true };
    });
    const page = { document_text: tokens.join(' '), long_answer_candidates: candidates, annotations: [annotation] };
    return example(`-90071992547409${seed}${index}`, page);
  }).join('');
}

test("it learns from gzipped files, and answers in the file's own tokens under either name of the test file", async () => {
  const fresh = 'fresh/simplified-nq-kaggle-test.jsonl';
  for (const folder of ['pages', 'fresh']) await mkdir(space.path(folder));
  await writeFile(space.path(`pages/${TRAIN}.gz`), gzipSync(pages(100, 1)));
  await writeFile(space.path(`pages/${TEST}.gz`), gzipSync(pages(8, 2)));
  await writeFile(space.path(fresh), pages(8, 3));
  await space.run(`train --data pages --out learned --epochs 12 --set answerlessShare=1 ${LEARN}`);
  await space.run('submit --run learned');
  await space.run('submit --run learned --data fresh --output fresh.csv');
  expect(await scoreOf(`--truth pages/${TEST}.gz --submission learned/submission.csv`)).toBe(1);
  expect(await scoreOf(`--truth ${fresh} --submission fresh.csv`)).toBe(1);
});

test('both presets train on the sample, and their blend submits two rows for each test question', async () => {
  const line = `train ${TINY} --folds 1 --set maxSteps=2`;
  expect(await space.run(`${line} --out quick`)).toMatch(/^Using the generated sample/);
  expect(await space.run(`${line} --out full --preset competition`)).toMatch(/and 1 of the \d+ without/);
  await space.run('blend --run quick --run full --out both');
  await space.run('submit --run both');
  const ids = (await readFile(join(SAMPLE, TEST), 'utf8')).match(/(?<="example_id":")[^"]+/g) ?? [];
  const [header, ...rows] = (await read('both/submission.csv')).trimEnd().split('\n');
  expect([header, rows.length]).toEqual([HEADER, 60]);
  expect(rows.map((row) => row.split(',')[0])).toEqual(ids.flatMap((id) => [`${id}_long`, `${id}_short`]));
});
