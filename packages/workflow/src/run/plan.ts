import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { pretrainSettings } from '@medalist/tasks';
import { type DataFiles, type Preparation, type Recipe, unlabelledReader } from '../app.ts';
import { type Context, isInside } from '../cli/context.ts';
import { writeJson } from '../json.ts';
import { checkCorpusSize, prepareCorpus } from '../pretrain/corpus.ts';
import { copyTokenizer, findOrigin, type Origin } from '../pretrain/origin.ts';
import { hasPretrainedWork, pretrainFiles } from '../pretrain/record.ts';
import { asksForPretraining, pretrainConfig } from '../pretrain/settings.ts';
import { CHANGEABLE_KEYS, type RunSettings, usesEncoder } from '../settings.ts';
import { fingerprintInputs } from './fingerprints.ts';
import { checkNoForeignFiles, hasTrainedWork, installPrepared, removeLeftovers, removeTrainedWork } from './folder.ts';
import { preparedFiles, pretrainingPaths, type RunFiles, runFiles } from './layout.ts';
import {
  changedInputs,
  changedSettings,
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
  origin: Origin | null;
  /** Where the prepared files lie before `apply`: in the run if its own still hold, or else in its scratch folder. */
  prepared: RunFiles;
  keepsTrainedWork: boolean;
  apply(): Promise<void>;
}

/** A run folder's trained work came from other inputs or settings than those asked for. */
export class RunConflict extends MedalistError {
  constructor(folder: string, changes: readonly string[]) {
    super(
      'run',
      `${folder} holds trained work, and these have changed since: ${changes.join(', ')}. ` +
        'Choose another --out to keep it, or add --overwrite to discard it.',
    );
  }
}

type Inputs = Pick<Manifest, 'fingerprints' | 'makesEncoder'>;

/** Settings that pre-training reads, and preparing its corpus does not. */
const PRETRAINING_KEYS = [...Object.keys(pretrainSettings.shape), 'wordVectors', 'word2vecEpochs'];

/** The differences that make a run's folds stale, and whether its prepared files and its pre-training still hold. */
function compare<Config extends RunSettings>({ app, config, run }: RunRequest<Config>, before: Manifest, now: Inputs) {
  const inputs = changedInputs(before.fingerprints, now.fingerprints);
  const settings = changedSettings(storedConfig(run, before, app.settings), config).filter(
    ({ key }) => !CHANGEABLE_KEYS.includes(key) && !app.task.decodingKeys?.includes(key),
  );
  const changes = [...inputs, ...settings.map(({ text }) => text)];
  const sameKind = Boolean(before.makesEncoder) === Boolean(now.makesEncoder);
  const differsOnlyIn = (keys: readonly string[]) =>
    sameKind && inputs.length === 0 && settings.every(({ key }) => keys.includes(key));
  const prepared = [...preparedFiles(usesEncoder(config)), ...(now.makesEncoder ? (['corpus'] as const) : [])];
  return {
    changes: sameKind || changes.length > 0 ? changes : ['whether the model needs pre-training'],
    preparedHolds:
      differsOnlyIn([...app.task.trainingKeys, ...PRETRAINING_KEYS]) && prepared.every((name) => existsSync(run[name])),
    pretrainedHolds: Boolean(now.makesEncoder) && differsOnlyIn(app.task.trainingKeys),
  };
}

function prepareInto<Config extends RunSettings>(
  staged: RunFiles,
  { app, config, data }: RunRequest<Config>,
  { origin, makesEncoder, screen }: { origin: Origin | null; makesEncoder: boolean } & Pick<Context, 'screen'>,
): Promise<Preparation> {
  const readers = { rows: app.task.textReader(config), unlabelled: unlabelledReader(app) };
  const encoder = origin && {
    positions: origin.architecture.maxTokens,
    async writeTokenizer() {
      if (makesEncoder || origin.folder === null) return prepareCorpus(staged, origin, { ...readers, data, screen });
      await copyTokenizer(origin.folder, staged.tokenizer);
      return [];
    },
  };
  return app.task.prepare({ config, data, encoder, run: staged });
}

/** The encoder that a run starts from, and whether the run makes another of it. */
async function planEncoder({ config, data }: { config: RunSettings; data: DataFiles }, context: Context) {
  if (!usesEncoder(config)) return { origin: null, makesEncoder: false };
  const asked = pretrainConfig.parse(config);
  const origin = await findOrigin(asked, context);
  const makesEncoder = asksForPretraining(asked) && !origin.isOurs;
  if (makesEncoder) checkCorpusSize(data, asked);
  else if (asksForPretraining(asked)) {
    context.screen.line(`${config.model} is already pre-trained, so its vocabulary and weights are used as they are.`);
  } else if (data.unlabelled?.length) {
    context.screen.line('No setting asks for pre-training, such as pretrainEpochs, so no unlabelled text is read.');
  }
  return { origin, makesEncoder };
}

/** Works out what a request can reuse, and prepares the rest aside. The caller holds the run's lock. */
export async function planRun<Config extends RunSettings>(
  request: RunRequest<Config>,
  context: Context,
): Promise<RunPlan> {
  const { app, config, run, overwrite } = request;
  app.task.checkConfig?.(config);
  const before = await readManifest(run, app.name);
  if (before?.blend) {
    throw new MedalistError('run', `${run.folder} is a blend, which cannot be trained. Choose another --out.`);
  }
  const { origin, makesEncoder } = await planEncoder(request, context);
  if (before?.makesEncoder && origin?.folder && isInside(run.pretrained, origin.folder)) {
    throw new MedalistError(
      'run',
      `${origin.folder} is part of the run that this one would replace. Choose another --out.`,
    );
  }
  const inputs: Inputs = { fingerprints: await fingerprintInputs(request.data, origin, makesEncoder), makesEncoder };
  const { changes, preparedHolds, pretrainedHolds } = before
    ? compare(request, before, inputs)
    : { changes: [], preparedHolds: false, pretrainedHolds: false };
  if (before && changes.length > 0 && !overwrite) {
    const losesPretraining = before.makesEncoder && !pretrainedHolds && (await hasPretrainedWork(run.pretrained));
    if (losesPretraining || hasTrainedWork(run, before.foldCount)) throw new RunConflict(run.folder, changes);
  }

  const reused = preparedHolds && !overwrite ? before : null;
  const prepared = reused ? run : runFiles(join(run.scratch, 'prepared'));
  const { foldCount, notes } = reused ?? (await prepareInto(prepared, request, { ...context, origin, makesEncoder }));

  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    app: app.name,
    sample: request.sample,
    config: Object.fromEntries(Object.entries(config)),
    ...inputs,
    foldCount,
    notes,
  };
  checkNoForeignFiles(run, before, manifest);
  // Where only the pre-training holds, no fold has started.
  const keepsTrainedWork = before !== null && !overwrite && (changes.length === 0 || pretrainedHolds);
  async function apply(): Promise<void> {
    if (before) await (keepsTrainedWork ? removeLeftovers : removeTrainedWork)(run, before.foldCount);
    // First, so that no half-removed model passes for a finished one.
    if (before?.makesEncoder && !keepsTrainedWork) await rm(pretrainFiles(run.pretrained).record, { force: true });
    const stale = before && !keepsTrainedWork ? pretrainingPaths(run, before) : [];
    for (const path of stale) if (!reused || path !== run.corpus) await rm(path, { recursive: true, force: true });
    await (reused ? writeJson(run.manifest, manifest) : installPrepared(run, prepared, manifest));
  }
  return { manifest, origin, prepared, keepsTrainedWork, apply };
}
