import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect, scratchFile } from '../../test/files.ts';
import { type Question, type QuestionOptions, readQuestions, writeAnswers, writeCsv } from '../index.ts';

const CONTEXT = '😀 The party saw art in Oslo.';
const OSLO = { text: 'Oslo', answer_start: 23 };
const lines = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const squad = (qas: readonly object[], context = CONTEXT) => ({
  version: 'v2.0',
  data: [{ title: 'Art', paragraphs: [{ context, qas }] }],
});

const textsOf = ({ context, annotations }: Question) =>
  annotations?.flatMap(({ short }) => short.map(({ start, end }) => context.slice(start, end))) ?? null;

async function read(name: string, content: string | Uint8Array, options?: QuestionOptions): Promise<Question[]> {
  return collect(readQuestions(await scratchFile(name, content), options));
}

describe('layouts', () => {
  const where = { id: 'a', question: 'Where?' };
  const when = { id: 'b', question: 'When?' };
  const nested = squad([
    { ...where, answers: [OSLO], is_impossible: false },
    { ...when, answers: [], plausible_answers: [OSLO], is_impossible: true },
  ]);
  const flat = [
    { ...where, title: 'Art', context: CONTEXT, answers: { text: ['Oslo'], answer_start: [23] } },
    { ...when, title: 'Art', context: CONTEXT, answers: { text: [], answer_start: [] } },
  ];

  test.each([
    ['one line.json', JSON.stringify(nested)],
    ['pretty.json', `\ufeff${JSON.stringify(nested, null, 2).replaceAll('\n', '\r\n')}`],
    ['packed.json.gz', gzipSync(JSON.stringify(nested))],
    ['after another data.json', JSON.stringify({ about: { data: [1], note: '"data": [' }, ...nested })],
    ['rows.jsonl', lines(...flat)],
    ['rows.json', JSON.stringify(flat)],
    ['rows under data.json', JSON.stringify({ data: flat })],
    [
      'rows.csv',
      `ID,title,Question,context,answer_text,answer_start\na,Art,Where?,${CONTEXT},Oslo,23.0\nb,Art,When?,${CONTEXT},,-1`,
    ],
    ['rows.tsv', `id\ttitle\tquery\tpassage\tanswer\na\tArt\tWhere?\t${CONTEXT}\tOslo\nb\tArt\tWhen?\t${CONTEXT}\t[]`],
  ])('%s', async (name, content) => {
    const common = { context: CONTEXT, document: 'Art', units: null, candidates: null };
    expect(await read(name, content, { labels: 'required' })).toMatchObject([
      { ...where, ...common, annotations: [{ long: null, short: [{ start: 24, end: 28 }], yesNo: null }] },
      { ...when, ...common, annotations: [] },
    ]);
  });

  test('without ids and titles, questions are numbered, and grouped by their context', async () => {
    const rows = ['one', 'one', 'two'].map((body) => ({ q: 'What?', body }));
    const questions = await read('a.jsonl', lines(...rows), { question: 'q', context: 'body' });
    expect(questions.map(({ id, annotations }) => [id, annotations])).toEqual([
      ['0', null],
      ['1', null],
      ['2', null],
    ]);
    expect(questions.map(({ document }) => document === questions[0]?.document)).toEqual([true, true, false]);
  });
});

describe('offsets', () => {
  test('an answer is found at its offset in code points, whatever the pieces that the file comes in', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', '😀', '中', '"', '\\', ']', ',', '\n'), maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(
        fc.tuple(text, text, text, fc.integer({ min: 65_400, max: 65_536 })),
        async ([before, inner, after, padding]) => {
          const [start, answer] = ['.'.repeat(padding) + before, `x${inner}x`];
          const qas = [{ question: '?', answers: [{ text: answer, answer_start: Array.from(start).length }] }];
          const [question] = await read('a.json', JSON.stringify(squad(qas, start + answer + after)));
          expect(question?.annotations?.[0]?.short).toEqual([
            { start: start.length, end: start.length + answer.length },
          ]);
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test('each listed answer counts, without its white space; one without an offset is found as a word', async () => {
    const answers = [{ text: ' in Oslo', answer_start: 19 }, { text: 'art' }, { text: '', answer_start: -1 }];
    const [question] = await read('a.json', JSON.stringify(squad([{ question: 'Where?', answers }])));
    expect(question && textsOf(question)).toEqual(['in Oslo', 'art']);
    expect(question?.annotations?.[1]?.short).toEqual([{ start: 17, end: 20 }]);
  });
});

describe('refusals', () => {
  const one = (qa: object) => JSON.stringify(squad([{ question: 'Where?', answers: [OSLO], ...qa }]));
  const csv = (cells: string) => `question,context,answers,is_impossible\nWhere?,${CONTEXT},${cells}`;

  test.each([
    [
      'a.json',
      one({ answers: [{ ...OSLO, answer_start: 24 }] }),
      /data\[0\].paragraphs\[0\].qas\[0\]: .*"slo\.".* starts at 23/,
    ],
    ['a.json', one({ answers: [{ ...OSLO, answer_start: -1 }] }), 'starts at 23'],
    ['a.json', one({ answers: [{ ...OSLO, text: 'Lima' }] }), '"Lima" is not in the context'],
    ['a.json', one({ answers: { text: ['Oslo'], answer_start: [] } }), 'qas[0].answers is not in the SQuAD layout'],
    ['a.json', one({ answers: undefined }), 'has no answers'],
    ['a.json', one({ is_impossible: true }), 'beside an answer'],
    ['a.json', one({ question: ' ' }), 'the question is empty'],
    ['a.json', one({ id: 2 ** 60 }), 'qas[0].id is not in the SQuAD layout'],
    ['a.json', one({}).slice(0, -10), 'the file ends before'],
    ['a.json', one({}).repeat(2), 'not valid JSON'],
    ['a.csv', csv(','), 'line 2: the question has no answers'],
    ['a.csv', csv('Oslo,perhaps'), 'true or false, not "perhaps"'],
    ['a.csv', csv(`"{'text': array(['Oslo'])}",`), 'as plain text or as JSON'],
    ['a.csv', 'question,contxt,answer\na,b,b', 'The nearest is "contxt"'],
  ])('%s %#', async (name, content, message) => {
    await expect(read(name, content, { labels: 'required' })).rejects.toThrow(message);
  });

  test('answers that are ignored are not checked', async () => {
    expect((await read('a.json', one({ answers: 7 }), { labels: 'ignored' })).map(textsOf)).toEqual([null]);
  });
});

describe('writing', () => {
  async function write(input: string, name: string, fail = false): Promise<string> {
    const output = await scratchFile(name);
    const writing = writeAnswers({
      ...{ input, output, added: ['answer'], rename: () => Promise.resolve({ answer: 'mine' }) },
      async *answer(questions) {
        for await (const question of questions) yield { question, cells: [`=${question.question}`] };
        if (fail) throw new Error('Stopped.');
      },
    });
    if (!fail) return writing.then(() => readFile(output, 'utf8'));
    await expect(writing).rejects.toThrow('Stopped.');
    return output;
  }

  test('articles become rows, whole or not at all', async () => {
    const input = await scratchFile('a.json', JSON.stringify(squad([{ id: 7, question: 'Who?' }], 'Ada')));
    const row = { id: '7', question: 'Who?', context: 'Ada', answer: '=Who?' };
    expect(JSON.parse(await write(input, 'out.json'))).toEqual([row]);
    expect(await write(input, 'out.jsonl')).toBe(lines(row));
    expect(await write(input, 'out.csv')).toBe("\ufeffid,question,context,answer\n7,Who?,Ada,'=Who?\n");
    expect(existsSync(await write(input, 'out.jsonl', true))).toBe(false);
  });

  test('rows keep their fields', async () => {
    const input = await scratchFile('a.csv');
    await writeCsv(input, ['note', 'question', 'context', 'answer'], [['n', 'Who?', 'Ada', 'Ada']]);
    const row = { note: 'n', question: 'Who?', context: 'Ada', mine: 'Ada', answer: '=Who?' };
    expect(JSON.parse(await write(input, 'out.jsonl'))).toEqual(row);
  });
});
