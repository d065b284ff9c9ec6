import { at } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, takeRows, type Truth, truthWidth } from '@medalist/data';
import type { TargetDescription } from './description.ts';
import { type KnownTarget, reported } from './labels.ts';

/** The name of a run's score. */
export function metricName(targets: readonly TargetDescription[]): string {
  const names = new Set(reported(targets).map(({ metric }) => metric.name));
  return names.size === 1 ? at([...names], 0) : 'mean_score';
}

/** The rows that have a label for this target. */
export function labelledOnly(target: KnownTarget, truth: Truth, outputs: Outputs): { truth: Truth; outputs: Outputs } {
  const rows = [...Array(truth.length / truthWidth(target)).keys()].filter((row) => hasLabel(target, truth, row));
  return { truth: takeRows(truth, rows, truthWidth(target)), outputs: takeRows(outputs, rows, outputWidth(target)) };
}

/** A target's metric over its labelled rows, or null where that is undefined. */
export function scoreTarget(target: KnownTarget, truth: Truth, outputs: Outputs): number | null {
  const labelled = labelledOnly(target, truth, outputs);
  return labelled.truth.length === 0 ? null : target.metric.score(labelled.truth, labelled.outputs);
}

/** A run's score from those of its targets: the mean of all that are defined. */
export function meanScore(scores: readonly (number | null)[]): number | null {
  const defined = scores.filter((score) => score !== null);
  return defined.length === 0 ? null : defined.reduce((sum, score) => sum + score, 0) / defined.length;
}

/** `truths` and `outputs` have one entry per target. */
export function scoreTargets(
  targets: readonly KnownTarget[],
  truths: readonly Truth[],
  outputs: readonly Outputs[],
): (number | null)[] {
  return targets.map((target, index) => scoreTarget(target, at(truths, index), at(outputs, index)));
}
