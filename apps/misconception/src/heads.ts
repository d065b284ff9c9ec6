import { at } from '@medalist/core';
import type { Target } from '@medalist/data';
import type { Adjustment } from '@medalist/workflow';
import { JOINT, NO_MISCONCEPTION, type Parts, partsOf } from './labels.ts';

export function labelsOf(targets: readonly Target[], name: typeof JOINT | keyof Parts): readonly string[] {
  return targets.find((target) => target.name === name)?.labelNames ?? [];
}

/** Scales to a sum of one. */
export function normalise(values: Float32Array | Float64Array): void {
  const total = Math.max(
    [...values].reduce((sum, value) => sum + value, 0),
    Number.MIN_VALUE,
  );
  values.forEach((value, index) => (values[index] = value / total));
}

/** Keeps a product of probabilities that have underflowed from being zero everywhere. */
const FLOOR = 1e-30;

/**
 * Averages the joint head with the three heads' own account of each joint label: P(answer) P(explanation), and for a
 * misconception also P(its name | there is one). Only labels that occur get a share.
 */
export function combineHeads(jointShare: number, targets: readonly Target[]): Adjustment<never> {
  const indexOf = (part: keyof Parts, label: string) => labelsOf(targets, part).indexOf(label);
  const none = indexOf('misconception', NO_MISCONCEPTION);
  const places = labelsOf(targets, JOINT)
    .map(partsOf)
    .map((parts) => ({
      answer: indexOf('answer', parts.answer),
      explanation: indexOf('explanation', parts.explanation),
      misconception: indexOf('misconception', parts.misconception),
    }));

  return (outputs) => {
    const [answers, explanations, names] = [outputs('answer'), outputs('explanation'), outputs('misconception')];
    const named = names.reduce((sum, value, label) => (label === none ? sum : sum + value), FLOOR);
    const product = Float64Array.from(places, ({ answer, explanation, misconception }) => {
      const name = misconception === none ? 1 : at(names, misconception) / named;
      return at(answers, answer) * at(explanations, explanation) * name + FLOOR;
    });
    normalise(product);
    const joint = outputs(JOINT);
    joint.forEach((value, label) => (joint[label] = jointShare * value + (1 - jointShare) * at(product, label)));
  };
}
