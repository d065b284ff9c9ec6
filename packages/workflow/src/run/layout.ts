import { join } from 'node:path';

/** A fold's number, counted from 0, or the model trained on every row. */
export type FoldId = number | 'refit';

/** The model that is trained once, on extra data, for every fold to start from. */
export const FIRST_STAGE = 'first-stage';

/** TensorBoard reads any file with `tfevents` in its name. */
export const EVENTS_NAME = 'events.out.tfevents.medalist';

export type RunFiles = ReturnType<typeof runFiles>;
export type FoldFiles = ReturnType<typeof foldFiles>;

/** Where a run keeps each file. Nothing in a run refers to its folder, so it can be moved. */
export function runFiles(folder: string) {
  return {
    folder,
    manifest: join(folder, 'run.json'),
    examples: join(folder, 'examples.arrow'),
    targets: join(folder, 'targets.json'),
    folds: join(folder, 'folds.arrow'),
    tokens: join(folder, 'tokens.arrow'),
    tokenizer: join(folder, 'tokenizer'),
    /** Only in a run that makes its own encoder: the texts that it is made from, and its folder. */
    corpus: join(folder, 'corpus.arrow'),
    pretrained: join(folder, 'pretrained'),
    metrics: join(folder, 'metrics.json'),
    calibration: join(folder, 'calibration.json'),
    decoding: join(folder, 'decoding.json'),
    tables: {
      labels: join(folder, 'tables', 'labels.csv'),
      split: join(folder, 'tables', 'split.csv'),
      history: join(folder, 'tables', 'history.csv'),
      sample: join(folder, 'tables', 'sample-predictions.csv'),
    },
    /** Only in a blend: the fitted method, the scores of every method, and a copy of each member. */
    blend: join(folder, 'blend.json'),
    methods: join(folder, 'methods.json'),
    members: join(folder, 'members'),
    submission: join(folder, 'submission.csv'),
    /** Not among `ownedPaths`, since a user may have a file of this name: its first line says whose it is. */
    report: join(folder, 'report.html'),
    /** Belongs to the process that holds the lock. */
    scratch: join(folder, '.medalist-scratch'),
  };
}

const ROW_FILES = ['examples', 'targets', 'folds'] as const;

/** What preparing the data can leave in a run. */
export const PREPARED = [...ROW_FILES, 'tokenizer', 'tokens'] as const;

/** Those of them that a run has. */
export const preparedFiles = (hasEncoder: boolean) => (hasEncoder ? PREPARED : ROW_FILES);

export function foldFiles(run: RunFiles, fold: FoldId | typeof FIRST_STAGE) {
  const folder = join(run.folder, typeof fold === 'string' ? fold : `fold-${fold}`);
  return {
    folder,
    /** Written last: a fold is finished when this exists. */
    result: join(folder, 'result.json'),
    checkpoint: join(folder, 'checkpoint.safetensors'),
    /** With pseudo-labels: the checkpoint of the model that gives them, and then its predictions. */
    teacherCheckpoint: join(folder, 'teacher-checkpoint.safetensors'),
    teacher: join(folder, 'teacher.arrow'),
    model: join(folder, 'model.safetensors'),
    tfidf: join(folder, 'tfidf.arrow'),
    rules: join(folder, 'rules.json'),
    oof: join(folder, 'oof.arrow'),
    /** Where a fold has both models, each one's own. */
    oofOf: { encoder: join(folder, 'oof-encoder.arrow'), tfidf: join(folder, 'oof-tfidf.arrow') },
    test: join(folder, 'test.arrow'),
    events: join(folder, EVENTS_NAME),
  };
}

/** Every model that a run of `foldCount` folds can hold. */
export function foldIds(foldCount: number): FoldId[] {
  return [...Array(foldCount).keys(), 'refit'];
}

/** The files of each of them, and of a first stage. */
export function modelFiles(run: RunFiles, foldCount: number): FoldFiles[] {
  return ([...foldIds(foldCount), FIRST_STAGE] as const).map((fold) => foldFiles(run, fold));
}

export function foldTitle(fold: FoldId): string {
  return fold === 'refit' ? 'Refit' : `Fold ${fold}`;
}

/** The files that training leaves, each fold's mark of being finished first. */
export function trainedPaths(run: RunFiles, foldCount: number): string[] {
  const folds = modelFiles(run, foldCount);
  return [
    ...folds.flatMap(({ result, checkpoint, teacherCheckpoint, teacher, model, tfidf, rules, oof, oofOf, test }) =>
      [result, checkpoint, teacherCheckpoint, teacher, model, tfidf, rules, oof, Object.values(oofOf), test].flat(),
    ),
    ...folds.map(({ events }) => events),
    run.metrics,
    run.calibration,
    run.decoding,
    ...Object.values(run.tables),
    run.submission,
  ];
}

/** A blend's copy of a member, counted from 0. */
export const memberFiles = (blend: RunFiles, index: number) => runFiles(join(blend.members, String(index)));

export const blendPaths = (run: RunFiles) => [run.blend, run.methods, run.members];

/** They are a run's only if its manifest says that it makes an encoder. Predicting needs neither. */
export const pretrainingPaths = (run: RunFiles, { makesEncoder }: { makesEncoder?: boolean | undefined }) =>
  makesEncoder ? [run.corpus, run.pretrained] : [];

/** Everything else that a run may write or remove. Any other file in its folder is the user's. */
export function ownedPaths(run: RunFiles, foldCount: number): string[] {
  return [run.manifest, ...PREPARED.map((name) => run[name]), ...trainedPaths(run, foldCount), ...blendPaths(run)];
}
