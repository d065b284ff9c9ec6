// From a corpus and an origin to a model's folder. `train` and `pretrain` both come here.
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createRandom, MedalistError, shuffled } from '@medalist/core';
import { type EncoderSource, writeEncoderFolder } from '@medalist/models';
import { PRETRAIN_RATES, type TrainEvent, trainMaskedLm } from '@medalist/tasks';
import { loadTokenizer, readTokenTable } from '@medalist/tokenize';
import { counted, formatCount, formatDuration } from '../cli/format.ts';
import type { Screen } from '../cli/screen.ts';
import { logScalars } from '../report/scalars.ts';
import { showEvent } from '../run/fold-loop.ts';
import { removeHalfWritten } from '../run/folder.ts';
import { loadCorpus } from './corpus.ts';
import { createMasking } from './masking.ts';
import { cutIntoRows } from './rows.ts';
import { pretrainFiles, type PretrainRecord, writeRecord } from './record.ts';
import { copyTokenizer, type Origin } from './origin.ts';
import { learnWordVectors, writeStart } from './start.ts';

export interface PretrainingJob {
  origin: Origin;
  /** As `prepareCorpus` wrote them. They are read before `openPretraining` returns. */
  prepared: { corpus: string; tokenizer: string };
  /** On the same disk as the result, and removed by the caller. */
  scratchFolder: string;
  /** Without its result. */
  record: PretrainRecord;
  screen: Screen;
}

export interface Pretraining {
  /** A model with the result's architecture and tokenizer. */
  startFolder: string;
  /** Writes the model into `folder`, going on from the checkpoint there if there is one. */
  run(folder: string, signal: AbortSignal): Promise<void>;
}

const TITLE = 'Pre-training';
const HELD_OUT_SHARE = 0.02;
const MAX_HELD_OUT_ROWS = 1000;

function holdOut(rowCount: number, seed: number): { trainRows: number[]; validRows: number[] } {
  const trainRows = shuffled(Array(rowCount).keys(), createRandom(seed, 'held-out rows'));
  const validRows = trainRows.splice(0, Math.min(Math.floor(HELD_OUT_SHARE * rowCount), MAX_HELD_OUT_ROWS));
  return { trainRows, validRows };
}

/** The loop's advice names fine-tuning's setting. */
function inOwnTerms(cause: unknown): never {
  if (!(cause instanceof MedalistError && cause.code === 'training')) throw cause;
  throw new MedalistError('training', `${TITLE}: ${cause.message.replace('learningRate', 'pretrainLearningRate')}`, {
    cause,
  });
}

/** Reads and checks all that pre-training needs, and writes only to the scratch folder. */
export async function openPretraining(job: PretrainingJob): Promise<Pretraining> {
  const { origin, prepared, scratchFolder, record, screen } = job;
  const { config } = origin;
  const { seed, pretrainEpochs, pretrainBatchRows } = config;
  const table = await readTokenTable(prepared.tokenizer);
  const masking = pretrainEpochs > 0 ? createMasking(table, config) : null;
  const rows = cutIntoRows(await loadCorpus(prepared.corpus), {
    tokenizer: await loadTokenizer(prepared.tokenizer),
    maxTokens: Math.min(config.maxTokens, origin.architecture.maxTokens),
    ...{ table, seed, pairs: config.pretrainTask === 'nsp' },
  });
  const rowCount = rows.sequences.offsets.length - 1;
  const split = holdOut(rowCount, seed);
  if (rowCount === 0) throw new MedalistError('input', 'The corpus has no tokens. Check its texts.');
  const stepsPerEpoch = Math.ceil(split.trainRows.length / pretrainBatchRows);
  const steps = Math.min(pretrainEpochs * stepsPerEpoch, config.pretrainMaxSteps ?? Infinity);

  const startFolder = join(scratchFolder, 'start');
  await copyTokenizer(prepared.tokenizer, startFolder);
  await writeStart(startFolder, { origin, table });

  async function run(folder: string, signal: AbortSignal): Promise<void> {
    const files = pretrainFiles(folder);
    const started = performance.now();
    const note = (text: string) => screen.line(`${TITLE}: ${text}`);
    await writeRecord(folder, record);
    await removeHalfWritten(folder);
    await copyTokenizer(startFolder, folder);

    // A checkpoint replaces every weight.
    const needsVectors = config.wordVectors === 'word2vec' && !existsSync(files.checkpoint);
    if (needsVectors) note('Training word2vec.');
    const wordVectors = needsVectors ? await learnWordVectors(rows.sequences, { origin, table }, signal) : undefined;
    if (!masking || wordVectors) await writeStart(masking ? startFolder : folder, { origin, table, wordVectors });
    if (!masking) return writeRecord(folder, { ...record, result: { steps: 0 } });

    async function store(model: EncoderSource, step: number | null): Promise<void> {
      if (step === null) return writeEncoderFolder(folder, model);
      // Whole or not at all, and the same model if a resume comes by again.
      if (existsSync(files.afterStep(step))) return;
      const staged = join(scratchFolder, 'step');
      await writeEncoderFolder(staged, model);
      await copyTokenizer(startFolder, staged);
      await writeRecord(staged, { ...record, madeBy: 'step', result: { steps: step } });
      await rename(staged, files.afterStep(step));
      note(`Stored step-${step}.`);
    }

    const size = `${counted(rows.sequences.ids.length, 'token')} in ${counted(rowCount, 'sequence')}`;
    note(`${counted(steps, 'step')} over ${size}, of which ${formatCount(split.validRows.length)} are held out.`);
    const beyond = config.pretrainSaveSteps.filter((step) => step > steps);
    if (beyond.length > 0) note(`It ends before step ${beyond.join(' and ')} of pretrainSaveSteps.`);
    const rate = config.pretrainLearningRate ?? PRETRAIN_RATES[origin.folder === null ? 'random' : 'trained'];
    const view = { screen, metric: 'masked-token accuracy' };
    const log = logScalars(files, view);
    const result = await trainMaskedLm({
      ...{ ...split, rows, masking, seed, signal, store, modelFolder: startFolder, checkpointFile: files.checkpoint },
      settings: { ...config, pretrainLearningRate: rate },
      onEvent: (event: TrainEvent) => {
        log(event);
        showEvent(event, TITLE, view);
      },
    }).catch(inOwnTerms);
    await writeRecord(folder, { ...record, result: { ...result } });
    await rm(files.checkpoint, { force: true });
    note(`finished after ${counted(result.steps, 'step')}, in ${formatDuration((performance.now() - started) / 1000)}`);
  }

  return { startFolder, run };
}
