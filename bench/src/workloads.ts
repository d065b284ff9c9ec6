import { join } from 'node:path';
import { at, createRandom, MedalistError, shuffled } from '@medalist/core';
import { assignFolds, readRows, writeCsv } from '@medalist/data';
import type { Job } from './job.ts';
import type { Side } from './sides.ts';

interface Example {
  first: string;
  second: string;
  label: string;
}

const MINI_LM = 'sentence-transformers/all-MiniLM-L6-v2';

const SOURCES = {
  explanations: {
    folder: 'misconception',
    file: 'train.csv',
    first: 'StudentExplanation',
    second: null,
    label: 'Category',
  },
  risks: { folder: 'daguan', file: 'datagrand_2021_train.csv', first: 'text', second: null, label: 'label' },
  pairs: { folder: 'hallucination', file: 'train.csv', first: 'Prompt', second: 'Answer', label: 'Target' },
  pages: {
    folder: 'natural-questions',
    file: 'simplified-nq-train.jsonl',
    first: 'question_text',
    second: 'document_text',
    // Where an answer lies does not change a step's time, so the rank of its id says whether a window has one.
    label: 'example_id',
  },
} as const;

const SAMPLE = join(import.meta.dirname, '..', '..', 'datasets', 'hallucination', 'sample');

const SAMPLE_ANSWERS = { file: 'train.csv', first: 'Answer', second: null, label: 'Target' } as const;

/** Without real data, the generated sample stands in for every source. */
const SAMPLE_SOURCES = {
  explanations: SAMPLE_ANSWERS,
  risks: SAMPLE_ANSWERS,
  pairs: SOURCES.pairs,
  pages: SOURCES.pairs,
} as const;

/** The folder of a source's files. */
export function folderOf(source: keyof typeof SOURCES, dataFolder: string | undefined): string {
  return dataFolder === undefined ? SAMPLE : join(dataFolder, SOURCES[source].folder);
}

export interface Workload extends Pick<Job, 'kind' | 'modelName' | 'maxTokens' | 'batchRows'> {
  source: keyof typeof SOURCES;
  rowCount: number;
  /** The product comes first. */
  sides: readonly Side[];
  /** Join this many rows' texts into one, to fill a long limit. */
  joined?: number;
  /** Where the product may use another method than the peer. */
  productMethod?: Job['settings'];
}

const training = {
  kind: 'train',
  modelName: MINI_LM,
  sides: ['Medalist', 'tuned', 'tuned+malloc', 'default'],
} as const;
const short = { ...training, source: 'explanations', maxTokens: 128, batchRows: 32 } as const;
const pairs = { ...training, source: 'pairs', maxTokens: 256, batchRows: 16 } as const;

const risks = { ...training, source: 'risks', modelName: 'small BERT', maxTokens: 132, batchRows: 32 } as const;

export const WORKLOADS: Record<string, Workload> = {
  short: { ...short, rowCount: 4800 },
  pairs: { ...pairs, rowCount: 1200 },
  base: { ...pairs, modelName: 'google-bert/bert-base-uncased', rowCount: 192 },
  long: { ...pairs, maxTokens: 512, batchRows: 8, joined: 48, rowCount: 160 },
  mlm: { ...risks, kind: 'mlm', rowCount: 9000 },
  fgm: { ...risks, kind: 'fgm', rowCount: 9000 },
  modernbert: { ...pairs, modelName: 'answerdotai/ModernBERT-base', rowCount: 128 },
  deberta: {
    ...pairs,
    kind: 'tag',
    modelName: 'DeBERTa-v3-xsmall',
    maxTokens: 1280,
    batchRows: 2,
    joined: 48,
    rowCount: 16,
  },
  span: {
    ...pairs,
    kind: 'span',
    source: 'pages',
    modelName: 'distilbert/distilbert-base-cased-distilled-squad',
    rowCount: 144,
  },
  folds: {
    ...short,
    kind: 'folds',
    rowCount: 2400,
    sides: ['Medalist', 'tuned'],
    productMethod: { frozenLayers: 3, learningRate: 3e-4 },
  },
  predict: { ...pairs, kind: 'predict', rowCount: 1200, sides: ['Medalist', 'tuned', 'transformers.js'] },
  tokenize: { ...short, kind: 'tokenize', rowCount: 500_000, sides: ['Medalist', 'tuned'] },
};

async function readExamples(dataFolder: string | undefined, source: Workload['source']): Promise<Example[]> {
  const { file, first, second, label } = (dataFolder === undefined ? SAMPLE_SOURCES : SOURCES)[source];
  const path = join(folderOf(source, dataFolder), file);
  const examples = [];
  for await (const { values } of readRows(path, {
    first: { kind: 'text', header: first, nullable: true },
    second: { kind: 'text', header: second ?? 'second', nullable: true, optional: second === null },
    label: { kind: 'text', header: label },
  })) {
    const example = { first: values.first ?? '', second: values.second ?? '', label: values.label };
    if (example.first !== '' && (second === null || example.second !== '')) examples.push(example);
  }
  if (examples.length === 0) throw new MedalistError('input', `${path} has no rows with text.`);
  return examples;
}

/** Writes the rows that every side reads: a fixed sample of the source, repeated if it has too few. */
export async function writeRows(path: string, workload: Workload, dataFolder: string | undefined) {
  const { source, rowCount, joined = 1 } = workload;
  const pool = shuffled(await readExamples(dataFolder, source), createRandom(0, 'bench'));
  const examples = Array.from({ length: rowCount }, (_, row): Example => {
    const parts = Array.from({ length: joined }, (_, part) => at(pool, (row * joined + part) % pool.length));
    return { ...at(parts, 0), second: parts.map(({ second }) => second).join(' ') };
  });
  const labelNames = [...new Set(examples.map(({ label }) => label))].sort();
  const labels = examples.map(({ label }) => labelNames.indexOf(label));
  const keys = examples.map(({ first, second }) => first + second);
  const folds = workload.kind === 'folds' ? assignFolds({ rowCount, foldCount: 5, seed: 0, labels, keys }) : undefined;
  await writeCsv(
    path,
    ['first', 'second', 'label', 'fold'],
    examples.map(({ first, second }, row) => [first, second, at(labels, row), folds?.foldOfRow[row] ?? 0]),
  );
  return {
    texts: pool.map(({ first, second }) => `${first} ${second}`),
    labels,
    labelCount: labelNames.length,
    isPair: SOURCES[source].second !== null,
  };
}
