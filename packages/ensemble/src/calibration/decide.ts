import { at } from '@medalist/core';
import type { Target } from '@medalist/data';

/** Whether a multi-label target's label is given. */
export const isGiven = (probability: number) => probability >= 0.5;

/** The first of the likeliest labels. */
export function likeliest(probabilities: Float32Array): number {
  return probabilities.indexOf(probabilities.reduce((high, probability) => Math.max(high, probability)));
}

/** The labels for one row's calibrated outputs, and the probability that exactly these are right. */
export function decide(target: Target, outputs: Float32Array): { labels: number[]; confidence: number } {
  const { name, kind, labelNames } = target;
  if (kind === 'regression') throw new RangeError(`"${name}" is a number, so it has no labels to decide.`);
  if (outputs.length !== labelNames.length) {
    throw new RangeError(`A row of "${name}" has ${labelNames.length} outputs, not ${outputs.length}.`);
  }
  if (kind === 'class') {
    const label = likeliest(outputs);
    return { labels: [label], confidence: at(outputs, label) };
  }
  return {
    labels: [...outputs.keys()].filter((label) => isGiven(at(outputs, label))),
    // Takes the labels' errors to be independent.
    confidence: outputs.reduce((product, probability) => product * Math.max(probability, 1 - probability), 1),
  };
}
