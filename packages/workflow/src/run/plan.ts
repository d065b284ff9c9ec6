import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFile, MedalistError, writeWhole } from '@medalist/core';
import { fingerprintModel, resolveModel } from '@medalist/models';
import { fingerprintTokenizer, tokenizerFiles } from '@medalist/tokenize';
import type { DataFiles, Preparation, Recipe } from '../app.ts';
import type { Context } from '../cli/context.ts';
import { writeJson } from '../json.ts';
import { CHANGEABLE_KEYS, type RunSettings, usesEncoder } from '../settings.ts';
import { checkNoForeignFiles, hasTrainedWork, installPrepared, removeLeftovers, removeTrainedWork } from './folder.ts';
import { preparedFiles, type RunFiles, runFiles } from './layout.ts';
import {
  changedInputs,
  changedSettings,
  type Fingerprints,
  FORMAT_VERSION,
  type Manifest,
  readManifest,
  storedConfig,
} from './manifest.ts';

/** The run that the user asked for. */
export interface RunRequest<Config extends RunSettings> {
  app: Recipe<Config>;
  config: Config;
  data: DataFiles;
  sample: boolean;
  run: RunFiles;
  overwrite: boolean;
}

/** A request whose inputs have been read and found good. Until `apply`, the run folder is as it was. */
export interface RunPlan {
  manifest: Manifest;
  /** Null for a run without an encoder. */
  modelFolder: string | null;
  /** Where the prepared files lie before `apply`: in the run if its own still hold, or else in its scratch folder. */
  prepared: RunFiles;
  keepsTrainedWork: boolean;
  apply(): Promise<void>;
}

/** A run folder's trained work came from other inputs or settings than those asked for. */
export class RunConflict extends MedalistError {
  constructor(run: RunFiles, changes: readonly string[]) {
    super(
      'run',
      `${run.folder} holds trained work, and these have changed since: ${changes.join(', ')}. ` +
        'Choose another --out to keep it, or add --overwrite to discard it.',
    );
  }
}

export async function findModel(name: string, { typedIn, screen }: Context): Promise<string> {
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  const { folder } = await resolveModel(name, {
    baseFolder: typedIn,
    onProgress: ({ file, bytes, total }) =>
      screen.progress(
        `Downloading ${file}`,
        total > 0 ? bytes / total : null,
        `${megabytes(bytes)} of ${megabytes(total)} MB`,
      ),
  });
  return folder;
}

async function fingerprintInputs(data: DataFiles, modelFolder: string | null): Promise<Fingerprints> {
  const ifGiven = (path: string | null, hash: (given: string) => Promise<string>) =>
    path === null ? null : hash(path);
  const [train, valid, test, extra, tokenizer, model] = await Promise.all([
    hashFile(data.train),
    ifGiven(data.valid, hashFile),
    ifGiven(data.test, hashFile),
    Promise.all(data.extra.map((path) => hashFile(path))),
    ifGiven(modelFolder, fingerprintTokenizer),
    ifGiven(modelFolder, fingerprintModel),
  ]);
  return { train, valid, test, extra, tokenizer, model };
}

/** The differences that make a run's trained work stale, and whether its prepared files still hold. */
function compare<Config extends RunSettings>(
  { app, config, run }: RunRequest<Config>,
  before: Manifest,
  fingerprints: Fingerprints,
): { changes: string[]; preparedHolds: boolean } {
  const inputs = changedInputs(before.fingerprints, fingerprints);
  const settings = changedSettings(storedConfig(run, before, app.settings), config).filter(
    ({ key }) => !CHANGEABLE_KEYS.includes(key),
  );
  return {
    changes: [...inputs, ...settings.map(({ text }) => text)],
    preparedHolds:
      inputs.length === 0 &&
      settings.every(({ key }) => app.task.trainingKeys.includes(key)) &&
      preparedFiles(usesEncoder(config)).every((name) => existsSync(run[name])),
  };
}

async function prepareInto<Config extends RunSettings>(
  staged: RunFiles,
  { app, config, data }: RunRequest<Config>,
  modelFolder: string | null,
): Promise<Preparation> {
  if (modelFolder !== null) {
    for (const name of await tokenizerFiles(modelFolder)) {
      await writeWhole(join(staged.tokenizer, name), await readFile(join(modelFolder, name)));
    }
  }
  return app.task.prepare({ config, data, modelFolder, run: staged });
}

/** Works out what a request can reuse, and prepares the rest aside. The caller holds the run's lock. */
export async function planRun<Config extends RunSettings>(
  request: RunRequest<Config>,
  context: Context,
): Promise<RunPlan> {
  const { app, config, run, overwrite } = request;
  const before = await readManifest(run, app.name);
  if (before?.blend) {
    throw new MedalistError('run', `${run.folder} is a blend, which cannot be trained. Choose another --out.`);
  }
  const modelFolder = usesEncoder(config) ? await findModel(config.model, context) : null;
  const fingerprints = await fingerprintInputs(request.data, modelFolder);
  const { changes, preparedHolds } = before
    ? compare(request, before, fingerprints)
    : { changes: [], preparedHolds: false };
  if (before && changes.length > 0 && !overwrite && hasTrainedWork(run, before.foldCount)) {
    throw new RunConflict(run, changes);
  }

  const reused = preparedHolds && !overwrite ? before : null;
  const prepared = reused ? run : runFiles(join(run.scratch, 'prepared'));
  const { foldCount, notes } = reused ?? (await prepareInto(prepared, request, modelFolder));

  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    app: app.name,
    sample: request.sample,
    config: Object.fromEntries(Object.entries(config)),
    fingerprints,
    foldCount,
    notes,
  };
  checkNoForeignFiles(run, before, manifest);
  const keepsTrainedWork = before !== null && changes.length === 0 && !overwrite;
  async function apply(): Promise<void> {
    if (before) await (keepsTrainedWork ? removeLeftovers : removeTrainedWork)(run, before.foldCount);
    await (reused ? writeJson(run.manifest, manifest) : installPrepared(run, prepared, manifest));
  }
  return { manifest, modelFolder, prepared, keepsTrainedWork, apply };
}
