// How each kind of target meets the logits.
import { at } from '@medalist/core';
import { hasLabel, outputWidth, rowOf, type Target, type Truth, truthWidth } from '@medalist/data';
import { type Tensor, tf } from '@medalist/engine';
import { fitScale, type Scale } from './rows.ts';

/** A target of one model. A regression is learned in units of its `scale`. */
export interface ScaledTarget extends Target {
  scale?: Scale | undefined;
}

export interface TruthTensors {
  /** For a class, int32 [rows] with -1 for no label. Otherwise [rows, width], with 0 for no label. */
  values: Tensor;
  /** bool [rows] */
  isLabelled: Tensor;
}

export function withScale(target: Target, truth: Truth, trainRows: readonly number[]): ScaledTarget {
  const { name, kind, labelNames } = target;
  return { name, kind, labelNames, scale: kind === 'regression' ? fitScale(truth, trainRows) : undefined };
}

export function splitByTarget(logits: Tensor, targets: readonly Target[]): Tensor[] {
  return targets.length === 1 ? [logits] : tf.split(logits, targets.map(outputWidth), 1);
}

export function toOutputs({ kind, scale }: ScaledTarget, logits: Tensor): Tensor {
  if (scale) return tf.add(tf.mul(logits, scale.deviation), scale.mean);
  return kind === 'class' ? tf.softmax(logits) : tf.sigmoid(logits);
}

/** The truth of `rows`, followed by unlabelled rows up to `rowCount`. */
export function truthTensors(
  target: ScaledTarget,
  truth: Truth,
  { rows, rowCount }: { rows: readonly number[]; rowCount: number },
): TruthTensors {
  const width = truthWidth(target);
  const { mean, deviation } = target.scale ?? { mean: 0, deviation: 1 };
  const values = new Float32Array(rowCount * width).fill(target.kind === 'class' ? -1 : 0);
  const isLabelled = new Uint8Array(rowCount);
  rows.forEach((row, place) => {
    if (!hasLabel(target, truth, row)) return;
    isLabelled[place] = 1;
    values.set(
      rowOf(truth, row, width).map((value) => (value - mean) / deviation),
      place * width,
    );
  });
  return {
    values:
      target.kind === 'class' ? tf.tensor1d(Int32Array.from(values), 'int32') : tf.tensor(values, [rowCount, width]),
    isLabelled: tf.tensor1d(isLabelled, 'bool'),
  };
}

/** The smallest probability that counts in the log loss, which keeps it finite. */
const MIN_PROBABILITY = 1e-15;

const surprise = (probability: number) => -Math.log(Math.max(probability, MIN_PROBABILITY));

/** One labelled row's plain loss, whatever loss trains: log loss, or squared error in units of the scale. */
export function validationLoss({ kind, scale }: ScaledTarget, truth: Float32Array, outputs: Float32Array): number {
  if (scale) return ((at(outputs, 0) - at(truth, 0)) / scale.deviation) ** 2;
  if (kind === 'class') return surprise(at(outputs, at(truth, 0)));
  return outputs.reduce((sum, value, label) => sum + surprise(truth[label] ? value : 1 - value), 0) / outputs.length;
}
