import { readFile, writeFile } from 'node:fs/promises';
import { createRandom, pick, shuffled } from '@medalist/core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createWorkspace, FILLER, LEARN, LINEAR, type Workspace } from '../../fixtures/workspace.ts';
import { load, loadAnswerer, trainAnswerer } from '../index.ts';

const CITIES = ['Oslo', 'Lima', 'Cairo'];

/** The answer is a city, behind an emoji. Every fourth context has none. */
function questions(count: number, seed = 0) {
  const random = createRandom(seed, 'questions');
  return Array.from({ length: count }, (_, index) => {
    const city = index % 4 === 3 ? [] : [pick(CITIES, random)];
    const context = `😀 ${shuffled([...city, ...shuffled(FILLER, random).slice(0, 5)], random).join(' ')}`;
    const answers = city.map((text) => ({ text, answer_start: context.indexOf(text) - 1 }));
    return { id: `${seed}-${index}`, question: 'where', context, answers };
  });
}

function asSquad(rows: ReturnType<typeof questions>): string {
  const paragraphs = rows.map(({ context, ...qa }) => ({ context, qas: [qa] }));
  return JSON.stringify({
    data: [0, 1].map((half) => ({
      title: `Half ${half}`,
      paragraphs: paragraphs.filter((_, index) => index % 2 === half),
    })),
  });
}

let work: Workspace;
let trained: string;

beforeAll(async () => {
  work = await createWorkspace();
  await work.useWordsOf(['where', ...CITIES, ...FILLER].join(' '));
  await writeFile(work.path('train.json'), asSquad(questions(120)));
  await writeFile(work.path('dev.json'), asSquad(questions(8, 1)));
  await work.jsonl('rows.jsonl', questions(20, 2));
  trained = await work.run(`train train.json --out run --epochs 10 ${LEARN}`);
});
afterAll(() => work.remove());

describe('train, predict, evaluate', () => {
  test('a SQuAD file needs no --task, and two titles are too few to split by', async () => {
    expect(trained).toContain('Task: span. The file holds questions in the SQuAD layout.');
    expect(trained).toContain('groupBy=context');
    expect(await work.json('run/metrics.json')).toMatchObject({ metric: 'answer_f1', oof: 1 });
  });

  test('predict gives answers in code points, and keeps what the input had', async () => {
    const rows = questions(4, 3);
    await work.csv(
      'new.csv',
      rows.map(({ question, context }) => ({ q: question, body: context, answer: 'mine' })),
    );
    expect(await work.refusal('predict run new.csv --output out.csv')).toContain('no column "question"');
    expect(await work.refusal('predict run new.csv --text q --output out.csv')).toContain('Give --text twice');
    await work.run('predict run new.csv --text q --text body --output out.csv');
    expect(await work.rows('out.csv')).toMatchObject(
      rows.map(({ context, answers: [answer] }) => ({
        ...{ body: context, answer_input: 'mine', answer: answer?.text ?? '' },
        answer_start: answer ? String(answer.answer_start) : '',
        answer_end: answer ? String(answer.answer_start + answer.text.length) : '',
      })),
    );

    expect(await work.run('predict run dev.json --output out.json')).toContain('8 questions, 6 of them with an answer');
    expect(JSON.parse(await readFile(work.path('out.json'), 'utf8'))).toContainEqual(
      expect.objectContaining({ id: '1-3', answer: null }),
    );
    expect(await work.refusal('predict run dev.json --output train.json')).toContain('labelled rows of this run');
  });

  test('evaluate tells apart questions with and without an answer, and those that were trained on', async () => {
    const wrong = { question: 'where', context: 'please Oslo help my order', answers: [] };
    await work.jsonl('mixed.jsonl', [...questions(3, 4), wrong, { ...wrong, answers: undefined }]);
    const output = await work.run('evaluate run mixed.jsonl');
    expect(output).toContain('1 question without labels');
    expect(output).toMatch(/Answer F1 0.750 on 4 questions[^]*is an answer, F1 1.000 on 3[^]*is none, F1 0.000 on 1/);
    expect(await work.run('evaluate run train.json')).toContain('trained on 96 of these 120 questions');
  });

  test('rows train with a validation file and extra data, and runs blend', async () => {
    const line = `train rows.jsonl --valid dev.json --epochs 1 ${LEARN}`;
    expect(await work.run(`${line} --out one`)).toContain('about the texts in "context", and answers in "answers"');
    await work.run(`${line} --task span --extra-data train.json --out two`);
    await work.run('blend --run one --run two --out both');
    expect(await work.run('predict both dev.json --output both.jsonl')).toMatch(/a blend of 2[^]*Wrote 8 questions/);
    expect(await work.refusal('predict one dev.json --fold 1 --output x.csv')).toContain('no finished fold "1"');
  });

  test('answers without offsets stay a classification', async () => {
    const rows = questions(20).map(({ question, context, answers }) => ({ question, context, answer: answers.length }));
    await work.csv('classes.csv', rows);
    await work.run(`train classes.csv --text question --text context --label answer --out classes ${LINEAR}`);
    expect(await work.json('classes/run.json')).toMatchObject({ app: 'medalist' });
    expect(await work.refusal('blend --run run --run classes --out odd')).toContain('medalist-span');
  });
});

test('the library trains and answers without printing', async () => {
  const spies = [vi.spyOn(process.stdout, 'write'), vi.spyOn(process.stderr, 'write')];
  const { folder, scores } = await trainAnswerer({
    ...{ file: work.path('rows.jsonl'), out: work.path('from-code') },
    settings: { model: work.path('encoder'), device: 'cpu', precision: 'fp32', xla: 'off', epochs: 1 },
  });
  const answerer = await loadAnswerer(work.path('run'));
  const one = await answerer.answer({ question: 'where', context: '😀 please help Lima my order today' });
  const many = await answerer.answer([{ question: 'where', context: '' }]);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  vi.restoreAllMocks();

  expect(folder).toBe(work.path('from-code'));
  expect(await work.json('from-code/metrics.json')).toMatchObject({
    oof: scores.f1,
    answering: { parts: { exact_match: scores.exactMatch } },
  });
  expect(one).toMatchObject({ text: 'Lima', start: 14, end: 18, utf16Start: 15, utf16End: 19 });
  expect(many).toMatchObject([{ text: null, start: null }]);
  answerer.close();
  await expect(answerer.answer([])).rejects.toThrow('is closed');
  await expect(load(work.path('run'))).rejects.toThrow('Use loadAnswerer');
});
