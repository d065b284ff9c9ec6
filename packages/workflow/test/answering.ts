// A small app for the tests of span answering: pages of paragraphs, of which one may name a city, or say that it is sure.
import { readFile } from 'node:fs/promises';
import { at, createRandom, pick } from '@medalist/core';
import { type Annotation, joinWords, type Question, readRows } from '@medalist/data';
import { z } from 'zod';
import { type App, MICRO_F1, type SpanAnswering, type SpanConfig, spanConfig, spanTask } from '../src/index.ts';

const CITIES = ['oslo', 'lima', 'rome'];
const PLAIN = ['we', 'like', 'the', 'course', 'and', 'wrote', 'this', 'today'];

export const VOCABULARY = [CITIES, PLAIN, 'where sure'].flat().join(' ');

const pages = z.array(z.object({ id: z.string(), title: z.string(), paragraphs: z.array(z.string()) }));

/** The text of a file of pages. Every three share a title. */
export function writePages(count: number, seed: number): string {
  const random = createRandom(seed);
  const plain = () => Array.from({ length: 2 + Math.floor(random() * 3) }, () => pick(PLAIN, random)).join(' ');
  return JSON.stringify(
    Array.from({ length: count }, (_, index) => {
      const paragraphs = Array.from({ length: 3 }, () => `${plain()} ${plain()}`);
      const answer = at([`${plain()} ${pick(CITIES, random)} ${plain()}`, `sure ${plain()} sure`, plain()], index % 3);
      const title = `page ${seed} ${Math.floor(index / 3)}`;
      return { id: `${seed}-${index}`, title, paragraphs: paragraphs.with(Math.floor(random() * 3), answer) };
    }),
  );
}

/** Each paragraph is a candidate, and has an empty unit on both sides, as a stripped tag leaves. */
export function toQuestion({ id, title, paragraphs }: z.infer<typeof pages>[number]): Question {
  const words: string[] = [];
  const candidates = paragraphs.map((text) => ({ start: words.length, end: words.push('', ...text.split(' '), '') }));
  const annotations = candidates.flatMap((long): Annotation[] => {
    const own = words.slice(long.start, long.end);
    const start = long.start + own.findIndex((word) => CITIES.includes(word));
    if (start >= long.start) return [{ long, short: [{ start, end: start + 1 }], yesNo: null }];
    return own.includes('sure') ? [{ long, short: [], yesNo: 'YES' }] : [];
  });
  const { text: context, ...units } = joinWords(words);
  return { id, where: id, question: 'where', context, units, candidates, annotations, document: title };
}

export const pagesAnswering: SpanAnswering = {
  async *read(path) {
    yield* pages.parse(JSON.parse(await readFile(path, 'utf8'))).map(toQuestion);
  },
  metric: MICRO_F1,
  submission: {
    header: ['id', 'part', 'answer'],
    toRow: ({ id, part, answer }) => [
      id,
      part,
      answer && typeof answer === 'object' ? `${answer.start}:${answer.end}` : answer,
    ],
    async *read(path) {
      const columns = {
        id: { kind: 'text' },
        part: { kind: 'text' },
        answer: { kind: 'text', nullable: true },
      } as const;
      for await (const { values, where } of readRows(path, columns)) {
        const [start = 0, end] = values.answer?.split(':').map(Number) ?? [];
        const answer = values.answer === 'YES' ? 'YES' : end === undefined ? null : { start, end };
        yield { id: values.id, part: values.part === 'long' ? 'long' : 'short', answer, where };
      }
    },
  },
};

const quick = { model: 'encoder', folds: 2, epochs: 12, batchRows: 16, learningRate: 0.03, dropout: 0, maxTokens: 20 };

export const pagesApp: App<SpanConfig> = {
  name: 'pages',
  summary: 'Finds the city that a page names.',
  files: { train: 'train.json', test: 'test.json' },
  settings: spanConfig,
  presets: { quick, competition: quick },
  task: spanTask(pagesAnswering),
};
