// What the classification losses share. Nothing here reads a tensor's values, so it can be recorded into a graph.
import { at, MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';

export interface LabelledRows {
  readonly classes: number;
  /** [rows, classes] */
  readonly logProbabilities: Tensor;
  /** bool [rows, classes] */
  readonly isLabel: Tensor;
  /** [rows]: the log-probability of the row's label, or 0 for label -1. */
  readonly labelLogProbability: Tensor;
  /** [rows]: the weight of the row's class, or 0 for label -1. */
  readonly labelWeight: Tensor;
  /** [classes] */
  readonly weights: Tensor;
}

export const describeTensor = (tensor: Tensor): string => `${tensor.dtype} [${tensor.shape.join(', ')}]`;

export function checkLabelled(logits: Tensor, labels: Tensor): void {
  const fit = logits.rank === 2 && labels.rank === 1 && logits.shape[0] === labels.shape[0];
  if (fit && logits.dtype === 'float32' && labels.dtype === 'int32') return;
  throw new TypeError(
    `A loss takes float32 [rows, classes] logits and int32 [rows] labels, not ${describeTensor(logits)} and ${describeTensor(labels)}.`,
  );
}

function checkWeights(weights: readonly number[], classes: number): void {
  if (weights.length === classes && weights.every((weight) => Number.isFinite(weight) && weight >= 0)) return;
  throw new MedalistError(
    'config',
    `Class weights must be ${classes} numbers of 0 or more, one per class, not [${weights.join(', ')}].`,
  );
}

/** int32 [length]: 0, 1, 2 and so on. */
export const countTo = (length: number): Tensor => tf.tensor1d(Int32Array.from({ length }, (_, index) => index));

export const hasLabel = (labels: Tensor): Tensor => tf.greaterEqual(labels, tf.scalar(0, 'int32'));

export function zeroWithoutLabel(losses: Tensor, labels: Tensor): Tensor {
  return tf.where(hasLabel(labels), losses, tf.zerosLike(losses));
}

/** Call inside `tf.tidy`. */
export function labelRows(logits: Tensor, labels: Tensor, classWeights?: readonly number[]): LabelledRows {
  checkLabelled(logits, labels);
  const classes = at(logits.shape, 1);
  if (classWeights) checkWeights(classWeights, classes);
  const weights = classWeights ? tf.tensor1d([...classWeights]) : tf.ones([classes]);
  const isLabel = tf.equal(tf.expandDims(labels, 1), countTo(classes));
  const logProbabilities = tf.logSoftmax(logits);
  return {
    classes,
    logProbabilities,
    isLabel,
    // Selected, not multiplied by 0: another class may be masked with -Infinity.
    labelLogProbability: tf.sum(tf.where(isLabel, logProbabilities, tf.zerosLike(logits)), 1),
    labelWeight: tf.sum(tf.mul(tf.cast(isLabel, 'float32'), weights), 1),
    weights,
  };
}
