// Generated rows, and the two small apps that `scale.ts` runs on them.
import { join } from 'node:path';
import { at, createRandom, type Random, writeWhole } from '@medalist/core';
import { readDocuments, readRows, writeCsv } from '@medalist/data';
import { newEncoderConfig } from '@medalist/models';
import { singleSequenceNetwork } from '@medalist/tasks';
import {
  accuracy,
  type App,
  classifyConfig,
  type ClassifyConfig,
  classifyTask,
  type TagConfig,
  tagConfig,
  tagTask,
  topLabelsFormat,
} from '@medalist/workflow';
import { writeNewModel } from './new-model.ts';

export type Kind = 'classify' | 'tag';

const LABELS = ['a', 'b', 'c', 'd'];
const TYPES = ['PER', 'LOC'];
const RANKS = 1e6;

/** Drawn by Zipf's law, so that more rows bring more distinct words, as in real text. */
const drawWord = (random: Random) => `w${Math.floor(RANKS ** random()).toString(36)}`;
const drawWords = (mean: number, random: Random) =>
  Array.from({ length: 2 + Math.floor(random() * (2 * mean - 3)) }, () => drawWord(random));

/** Texts of 30 words on average. Two in three hold a word that gives the label away. */
function* rows(count: number, random: Random): Generator<string[]> {
  for (let row = 0; row < count; row++) {
    const label = at(LABELS, Math.floor(random() * LABELS.length));
    const words = drawWords(30, random);
    if (random() < 2 / 3) words[0] = `cue${label}`;
    yield [String(row), words.join(' '), label];
  }
}

/** Sentences of 15 words on average, a tenth of them entities. */
function* sentences(count: number, random: Random): Generator<string> {
  for (let row = 0; row < count; row++) {
    const lines = drawWords(15, random).map((word) => {
      const type = TYPES[Math.floor(random() * 10 * TYPES.length)];
      return type === undefined ? `${word} O` : `cue${type.toLowerCase()}${word.length} B-${type}`;
    });
    yield `${lines.join('\n')}\n\n`;
  }
}

export const FILES = {
  classify: { train: 'train.csv', test: 'test.csv' },
  tag: { train: 'train.conll', test: 'test.conll' },
};

/** The test file has a quarter as many rows. It has labels, so it is also the truth. */
export async function writeData(folder: string, kind: Kind, rowCount: number): Promise<void> {
  for (const [role, count] of [['train', rowCount] as const, ['test', rowCount / 4] as const]) {
    const [path, random] = [join(folder, FILES[kind][role]), createRandom(0, kind, role)];
    if (kind === 'classify') await writeCsv(path, ['id', 'text', 'label'], rows(count, random));
    else await writeWhole(path, sentences(count, random));
  }
}

/** So small that the stages around it take most of the time. */
export async function writeTinyEncoder(folder: string): Promise<void> {
  const random = createRandom(0, 'vocabulary');
  const texts = [...Array.from(rows(100, random), (row) => at(row, 1)), ...sentences(100, random)];
  const shape = { hiddenWidth: 8, layerCount: 1, headCount: 1, feedForwardWidth: 16, maxTokens: 64 };
  await writeNewModel(folder, texts, (vocabSize) => newEncoderConfig({ family: 'bert', vocabSize, ...shape }));
}

/** A fixed number of steps, so that `train` measures all that is not the steps. */
export const SETTINGS = {
  ...{ model: '../encoder', folds: 2, epochs: 1, maxSteps: 40, learningRate: 0.03, maxTokens: 64 },
  ...({ device: 'cpu', precision: 'fp32', xla: 'off', threads: 1 } as const),
};
const shared = { summary: 'Generated rows.', presets: { quick: SETTINGS, competition: SETTINGS } };

export const classifier: App<ClassifyConfig> = {
  ...{ ...shared, name: 'scale-classify', files: FILES.classify, settings: classifyConfig },
  task: classifyTask({
    idColumn: 'id',
    columns: ['text'],
    texts: { text: (cell) => cell('text') },
    targets: [{ name: 'label', labelNames: LABELS, metric: accuracy }],
    inputs: ({ maxTokens }) => [{ name: 'text', texts: ['text'], limit: { key: 'maxTokens', maxTokens } }],
    network: () => singleSequenceNetwork,
    submission: topLabelsFormat('id', 'label'),
  }),
};

const LINE = { document: { kind: 'text' }, word: { kind: 'integer' }, tag: { kind: 'text' } } as const;

export const tagger: App<TagConfig> = {
  ...{ ...shared, name: 'scale-tag', files: FILES.tag, settings: tagConfig },
  task: tagTask({
    read: (path) => readDocuments(path),
    metric: { name: 'micro_f1', unit: 'entity', beta: 1 },
    submission: {
      header: Object.keys(LINE),
      toRow: ({ document, word, tag }) => [document, word, tag],
      async *read(path) {
        for await (const { values, where } of readRows(path, LINE)) yield { ...values, where };
      },
    },
  }),
};
