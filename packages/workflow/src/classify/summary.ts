import { existsSync } from 'node:fs';
import { at } from '@medalist/core';
import { type Calibration, calibrationSchema, fitCalibration } from '@medalist/ensemble';
import { z } from 'zod';
import type { Summary } from '../app.ts';
import { readJson, writeJson } from '../json.ts';
import { foldFiles, type RunFiles } from '../run/layout.ts';
import type { FoldResults } from '../run/results.ts';
import { numberedFolds } from '../run/results.ts';
import { readDataset } from './dataset.ts';
import type { Classification } from './description.ts';
import { MODEL_KINDS } from './fold-model.ts';
import { reported } from './labels.ts';
import { constantOutOfFold, type OutOfFold, readOutOfFold } from './out-of-fold.ts';
import { labelledOnly, meanScore, scoreTargets } from './scoring.ts';
import { writeTables } from './tables.ts';

/** One per reported target; null for one that no validation row has a label of. */
const calibrationsSchema = z.array(calibrationSchema.nullable());

export function readCalibrations(run: RunFiles): Promise<(Calibration | null)[]> {
  return readJson(run.calibration, calibrationsSchema, 'run');
}

/** Scores the finished folds' pooled out-of-fold predictions, and rewrites what derives from them. */
export async function summarise<Config>(
  description: Classification<Config>,
  run: RunFiles,
  results: FoldResults,
): Promise<Summary> {
  const folds = numberedFolds(results);
  if (folds.length === 0) return { oof: null, models: {}, targets: {} };
  const dataset = await readDataset(description, run);
  const targets = reported(dataset.targets);
  const own = await readOutOfFold(dataset, folds, (fold) => foldFiles(run, fold).oof);
  const others = new Map<string, OutOfFold>();
  for (const kind of MODEL_KINDS) {
    const fileOf = (fold: number) => foldFiles(run, fold).oofOf[kind];
    if (folds.map(fileOf).every(existsSync)) others.set(kind, await readOutOfFold(dataset, folds, fileOf));
  }
  others.set('constant', await constantOutOfFold(dataset, folds));

  const calibrations = targets.map((target, index) => {
    const labelled = labelledOnly(target, at(own.truths, index), at(own.outputs, index));
    return labelled.truth.length === 0 ? null : fitCalibration({ target, ...labelled });
  });
  await writeJson(run.calibration, calibrations);
  await writeTables(run, { dataset, results, outOfFold: own });

  const scoresOf = ({ truths, outputs }: OutOfFold) => scoreTargets(targets, truths, outputs);
  const scores = scoresOf(own);
  const otherScores = [...others].map(([name, outOfFold]) => [name, scoresOf(outOfFold)] as const);
  const byModel = (pick: (all: (number | null)[]) => number | null) =>
    Object.fromEntries(otherScores.map(([name, all]) => [name, pick(all)]));
  return {
    oof: meanScore(scores),
    models: byModel(meanScore),
    targets: Object.fromEntries(
      targets.map(({ name, metric }, index) => [
        name,
        { metric: metric.name, oof: at(scores, index), models: byModel((all) => at(all, index)) },
      ]),
    ),
  };
}
