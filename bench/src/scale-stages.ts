// The stages that `scale.ts` measures, in order. Each runs in the folder of its data, and may use what the earlier wrote.
import { MedalistError } from '@medalist/core';
import { assignFolds, readDocuments, readRows, wordsOf } from '@medalist/data';
import { startEngine } from '@medalist/engine';
import { loadTokenizer, loadWordEncoder, tokenizeExamples } from '@medalist/tokenize';
import { planTraining } from '@medalist/train';
import { runCommand, runFiles, tagConfig } from '@medalist/workflow';
import { classifier, FILES, type Kind, SETTINGS, tagger } from './scale-data.ts';

export interface Stage {
  /** It holds a bounded number of rows at a time, so its memory should not grow. */
  streams?: true;
  /** Does what is not to be measured, and returns the work. */
  ready(rowCount: number): Promise<() => unknown>;
}

const stage = (work: () => unknown): Stage => ({ ready: () => Promise.resolve(work) });
const streaming = (work: () => unknown): Stage => ({ ...stage(work), streams: true });

async function drain(items: AsyncIterator<unknown>): Promise<void> {
  while (!(await items.next()).done);
}

async function command(kind: Kind, line: string): Promise<void> {
  const { stdout, stderr } = process;
  const invocation = { args: line.split(' '), root: process.cwd(), env: {}, stdout, stderr };
  const code = await (kind === 'classify' ? runCommand(classifier, invocation) : runCommand(tagger, invocation));
  if (code !== 0) throw new MedalistError('run', `"${line}" failed.`);
}

/** The program has no other way in than its entry point, which runs once in a process. */
async function medalist(line: string): Promise<void> {
  const index = import.meta.resolve('medalist');
  process.argv.splice(2, Infinity, ...line.split(' '));
  await import(index.replace(/index(?=\.[jt]s$)/, 'main'));
  if (process.exitCode) throw new MedalistError('run', `"medalist ${line}" failed.`);
}

function withMedalist(line: string): Stage {
  return {
    async ready() {
      await import('medalist');
      return () => medalist(line);
    },
  };
}

/** Trains the run that `predict` uses at both sizes. */
export const trainForPredict = (kind: Kind) =>
  withMedalist(`train ${FILES[kind].train} --config ../settings.json --folds 1 --out ../${kind}-run`);

const folds: Stage = {
  ready(rowCount) {
    const rows = Array.from({ length: rowCount }, (_, row) => row);
    const [labels, keys] = [rows.map((row) => row % 4), rows.map((row) => Math.floor(row * 0.9))];
    return Promise.resolve(() => assignFolds({ rowCount, foldCount: 5, seed: 0, labels, keys }));
  },
};

const plan: Stage = {
  async ready(rowCount) {
    await startEngine({ device: 'cpu' });
    const rows = Array.from({ length: rowCount }, (_, row) => row);
    const settings = { epochs: 3, maxSteps: null, batchRows: 32, maxBatchTokens: null };
    const lengths = [Int32Array.from(rows, (row) => 4 + ((row * 7919) % 250))];
    return () => planTraining(rows, { seed: 0, settings, lengths });
  },
};

async function tokenizeRows(): Promise<void> {
  const run = runFiles('run');
  const inputs = [{ name: 'text', columns: ['text'], maxTokens: SETTINGS.maxTokens }];
  const tokenizer = await loadTokenizer(run.tokenizer);
  await tokenizeExamples({ tokenizer, examplesFile: run.examples, tokensFile: 'tokens.arrow', inputs });
}

async function tokenizeSentences(): Promise<void> {
  const encoder = await loadWordEncoder(runFiles('run').tokenizer, tagConfig.parse(SETTINGS));
  for await (const document of readDocuments(FILES.tag.train)) encoder.encode(wordsOf(document));
}

function stagesOf(kind: Kind, own: Record<'read' | 'tokenise', () => Promise<void>>, second: Record<string, string>) {
  const run = (line: string) => stage(() => command(kind, line));
  const { train, test } = FILES[kind];
  return {
    read: streaming(own.read),
    prepare: run('prepare-data --data . --out run'),
    tokenise: streaming(own.tokenise),
    train: run('train --data . --out run'),
    // With every fold finished, `train` only scores, calibrates and writes the tables and the report.
    summarise: run('train --data . --out run'),
    ...Object.fromEntries(
      Object.entries(second).map(([name, more]) => [name, run(`train --data . --out second ${more}`)]),
    ),
    blend: run('blend --run run --run second --out blend'),
    submit: run('submit --run blend --output submission.csv'),
    score: run(`score --truth ${test} --submission submission.csv`),
    predict: { ...withMedalist(`predict ../${kind}-run ${train} --output predicted.jsonl`), streams: true as const },
  };
}

const readTable = () => drain(readRows(FILES.classify.train, { id: { kind: 'text' }, text: { kind: 'text' } }));
const readSentences = () => drain(readDocuments(FILES.tag.train));

export const STAGES: Record<Kind, Record<string, Stage>> = {
  classify: {
    folds,
    plan,
    ...stagesOf('classify', { read: readTable, tokenise: tokenizeRows }, { 'TF-IDF': '--model tfidf' }),
  },
  tag: stagesOf('tag', { read: readSentences, tokenise: tokenizeSentences }, { 'train again': '--epochs 2' }),
};
