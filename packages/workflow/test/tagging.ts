// A small app for the tests of tagging: notes in which people name themselves, their city and their teachers.
import { createRandom, pick, type Random } from '@medalist/core';
import { joinWords, readDocuments, readRows, wordsOf } from '@medalist/data';
import { type App, type TagConfig, tagConfig, type TagDocument, type Tagging, tagTask } from '../src/index.ts';

const FIRST_NAMES = ['ana', 'bo', 'cy', 'di'];
const LAST_NAMES = ['lee', 'kim', 'roy'];
const CITIES = ['oslo', 'lima', 'rome'];
const TEACHERS = ['hess', 'meyer'];
const PLAIN = ['we', 'like', 'the', 'course', 'and', 'wrote', 'this', 'today', 'with', 'care'];

export const VOCABULARY = [FIRST_NAMES, LAST_NAMES, CITIES, TEACHERS, PLAIN].flat().join(' ');

/** With `labelsTeachers`, they have the unscored type. */
export function writeNote(random: Random, labelsTeachers = false): { tokens: string[]; labels: string[] } {
  const phrases: (() => [string, string][])[] = [
    () => [
      [pick(FIRST_NAMES, random), 'B-NAME'],
      [pick(LAST_NAMES, random), 'I-NAME'],
    ],
    () => [[pick(CITIES, random), 'B-CITY']],
    () => [[pick(TEACHERS, random), labelsTeachers ? 'B-TEACHER' : 'O']],
    () => [['\n\n', 'O']],
    ...Array.from({ length: 4 }, () => (): [string, string][] => [[pick(PLAIN, random), 'O']]),
  ];
  const pairs = Array.from({ length: 6 + Math.floor(random() * 20) }, () => pick(phrases, random)()).flat();
  return { tokens: pairs.map(([token]) => token), labels: pairs.map(([, label]) => label) };
}

/** The text of a file of notes. */
export function writeNotes(count: number, seed: number): string {
  const random = createRandom(seed);
  return JSON.stringify(Array.from({ length: count }, (_, index) => ({ document: 100 + index, ...writeNote(random) })));
}

export const notesTagging: Tagging<TagConfig> = {
  read: (path) => readDocuments(path),
  unscoredTypes: ['TEACHER'],
  metric: { name: 'micro_f5', unit: 'word', beta: 5 },
  generate: ({ seed }) =>
    Array.from({ length: 24 }, (_, index): TagDocument => {
      const { tokens, labels } = writeNote(createRandom(seed, 'generated', index), true);
      return { id: String(index), where: `note ${index}`, ...joinWords(tokens), tags: labels, labelsUnscored: true };
    }),
  swapEntities: () => ({ CITY: [['the', 'rome'], ['oslo']] }),
  rules: [
    {
      name: 'no-lima',
      apply: ({ document, entities }) => entities.filter(({ firstWord }) => wordsOf(document)[firstWord] !== 'lima'),
    },
  ],
  submission: {
    header: ['document', 'token', 'label'],
    toRow: ({ document, word, tag }) => [document, word, tag],
    async *read(path) {
      const columns = { document: { kind: 'text' }, token: { kind: 'text' }, label: { kind: 'text' } } as const;
      for await (const { values, where } of readRows(path, columns)) {
        yield { document: values.document, word: Number(values.token), tag: values.label, where };
      }
    },
  },
};

const quick = {
  ...{ model: 'encoder', folds: 2, epochs: 6, batchRows: 8, learningRate: 0.03, dropout: 0, maxTokens: 24 },
  skipRules: ['no-lima'],
};

export const notesApp: App<TagConfig> = {
  name: 'notes',
  summary: 'Finds names and cities in notes.',
  files: { train: 'train.json', test: 'test.json' },
  corrections: 'corrections.csv',
  settings: tagConfig,
  presets: { quick, competition: quick },
  task: tagTask(notesTagging),
};
