import { join } from 'node:path';

/** A fold's number, counted from 0, or the model trained on every row. */
export type FoldId = number | 'refit';

export type RunFiles = ReturnType<typeof runFiles>;
export type FoldFiles = ReturnType<typeof foldFiles>;

/** Where a run keeps each file. Nothing in a run refers to its folder, so it can be moved. */
export function runFiles(folder: string) {
  return {
    folder,
    manifest: join(folder, 'run.json'),
    examples: join(folder, 'examples.arrow'),
    folds: join(folder, 'folds.arrow'),
    tokens: join(folder, 'tokens.arrow'),
    tokenizer: join(folder, 'tokenizer'),
    metrics: join(folder, 'metrics.json'),
    submission: join(folder, 'submission.csv'),
    /** Belongs to the process that holds the lock. */
    scratch: join(folder, '.medalist-scratch'),
  };
}

/** What preparing the data leaves in a run. */
export const PREPARED = ['tokenizer', 'examples', 'folds', 'tokens'] as const;

export function foldFiles(run: RunFiles, fold: FoldId) {
  const folder = join(run.folder, fold === 'refit' ? fold : `fold-${fold}`);
  return {
    folder,
    /** Written last: a fold is finished when this exists. */
    result: join(folder, 'result.json'),
    checkpoint: join(folder, 'checkpoint.safetensors'),
    model: join(folder, 'model.safetensors'),
    oof: join(folder, 'oof.arrow'),
    test: join(folder, 'test.arrow'),
  };
}

/** Every model that a run of `foldCount` folds can hold. */
export function foldIds(foldCount: number): FoldId[] {
  return [...Array(foldCount).keys(), 'refit'];
}

export function foldTitle(fold: FoldId): string {
  return fold === 'refit' ? 'Refit' : `Fold ${fold}`;
}

/** The files that training leaves, each fold's mark of being finished first. */
export function trainedPaths(run: RunFiles, foldCount: number): string[] {
  const folds = foldIds(foldCount).map((fold) => foldFiles(run, fold));
  return [
    ...folds.flatMap(({ result, checkpoint, model, oof, test }) => [result, checkpoint, model, oof, test]),
    run.metrics,
    run.submission,
  ];
}

/** Everything that a run may write or remove. Any other file in its folder is the user's. */
export function ownedPaths(run: RunFiles, foldCount: number): string[] {
  return [run.manifest, ...PREPARED.map((name) => run[name]), ...trainedPaths(run, foldCount)];
}
