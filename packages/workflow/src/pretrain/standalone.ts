// The `pretrain` command's folder: locked, resumable, and never written over what is not its own.
import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { tokenizerFiles } from '@medalist/tokenize';
import { type Context, isInside, shownPath } from '../cli/context.ts';
import { announceStop, withInterrupts } from '../cli/interrupts.ts';
import { startFor } from '../run/engine.ts';
import { fingerprintInputs } from '../run/fingerprints.ts';
import { HALF_WRITTEN, withRunFolder } from '../run/folder.ts';
import { runFiles } from '../run/layout.ts';
import { isLockFile } from '../run/lock.ts';
import { changedInputs, changedSettings } from '../run/manifest.ts';
import { RunConflict } from '../run/plan.ts';
import { CHANGEABLE_KEYS, type RunSettings, usesEncoder } from '../settings.ts';
import { checkCorpusSize, type CorpusJob, prepareCorpus } from './corpus.ts';
import { copyTokenizer, findOrigin } from './origin.ts';
import { openPretraining } from './pretraining.ts';
import {
  hasPretrainedWork,
  pretrainFiles,
  type PretrainRecord,
  readRecord,
  savedSteps,
  writeRecord,
} from './record.ts';
import { pretrainConfig } from './settings.ts';

/** Where neither the preset nor the user gives `pretrainEpochs`. */
export const DEFAULT_PRETRAIN_EPOCHS = 10;

export interface PretrainRequest extends Pick<CorpusJob, 'data' | 'rows' | 'unlabelled'> {
  config: RunSettings;
  /** Any other settings that decide what the texts are. */
  textSettings: object;
  out: string;
  overwrite: boolean;
}

/** The record of an earlier `pretrain` there, or null for an empty folder. */
async function claim(out: string): Promise<PretrainRecord | null> {
  const record = await readRecord(out);
  if (record?.madeBy === 'pretrain') return record;
  const isOurs = (name: string) =>
    isLockFile(name) || HALF_WRITTEN.test(name) || join(out, name) === runFiles(out).scratch;
  const foreign = (await readdir(out)).find((name) => !isOurs(name));
  if (foreign === undefined) return null;
  throw new MedalistError('run', `${out} holds ${foreign}, which this command did not write. Choose another --out.`);
}

/** The record goes on standing for the folder, and no longer for a finished model. */
async function discard(out: string, before: PretrainRecord): Promise<void> {
  const files = pretrainFiles(out);
  await writeRecord(out, { ...before, result: null });
  const names = ['config.json', 'model.safetensors', ...(await tokenizerFiles(out).catch(() => []))];
  const paths = [runFiles(out).corpus, files.checkpoint, files.events, ...names.map((name) => join(out, name))];
  for (const path of [...paths, ...savedSteps(before).map(files.afterStep)]) {
    await rm(path, { recursive: true, force: true });
  }
}

async function pretrain(request: PretrainRequest, context: Context): Promise<void> {
  const { data, out, overwrite, textSettings } = request;
  const { screen } = context;
  const before = await claim(out);
  const origin = await findOrigin(pretrainConfig.parse(request.config), context);
  if (origin.folder !== null && isInside(out, origin.folder)) {
    throw new MedalistError(
      'run',
      `${origin.folder} is the model to start from, and would be lost. Choose another --out.`,
    );
  }
  if (origin.isOurs) screen.line(`Going on from ${request.config.model}, with its vocabulary and weights.`);
  checkCorpusSize(data, origin.config);
  const fingerprints = await fingerprintInputs(data, origin, true);
  const config = { ...origin.config, ...textSettings };
  const changes = before && [
    ...changedInputs(before.fingerprints, fingerprints),
    ...changedSettings({ ...before.config, ...pretrainConfig.parse(before.config) }, config)
      .filter(({ key }) => !CHANGEABLE_KEYS.includes(key))
      .map(({ text }) => text),
  ];
  if (changes?.length && !overwrite && (await hasPretrainedWork(out))) throw new RunConflict(out, changes);
  const resumes = changes?.length === 0 && !overwrite;
  const { corpus, scratch } = runFiles(out);

  if (resumes && before?.result) screen.line('Pre-training: already finished');
  else {
    // Kept until the end, because choosing it may have taken hours.
    const keepsCorpus = resumes && existsSync(corpus);
    const prepared = keepsCorpus ? { corpus, tokenizer: out } : runFiles(join(scratch, 'prepared'));
    if (!keepsCorpus)
      (await prepareCorpus(prepared, origin, { ...request, screen })).forEach((note) => screen.line(note));
    await startFor(request.config, context);
    const record = { madeBy: 'pretrain', config, fingerprints, result: null } as const;
    const pretraining = await openPretraining({ origin, prepared, scratchFolder: scratch, record, screen });
    if (before && !resumes) await discard(out, before);
    if (!keepsCorpus) {
      await writeRecord(out, record);
      await copyTokenizer(prepared.tokenizer, out);
      await rename(prepared.corpus, corpus);
    }
    await withInterrupts((signal) => {
      announceStop(signal, screen);
      return pretraining.run(out, signal);
    });
  }
  for (const path of [corpus, pretrainFiles(out).checkpoint]) await rm(path, { force: true });
  screen.line(`To fine-tune it, give train --model ${shownPath(context, out)}`);
}

/** Writes a pre-trained model into a folder of its own. The same request again resumes. */
export function pretrainInto(request: PretrainRequest, context: Context): Promise<void> {
  if (!usesEncoder(request.config)) {
    throw new MedalistError('config', 'TF-IDF cannot be pre-trained. Give --model an encoder, or new.');
  }
  return withRunFolder(runFiles(request.out), () => pretrain(request, context));
}
