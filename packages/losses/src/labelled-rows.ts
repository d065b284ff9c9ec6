// What the classification losses share. Nothing here reads a tensor's values, so it can be recorded into a graph.
import { at, MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';

export interface LabelledRows {
  readonly classes: number;
  /** [rows, classes] */
  readonly logProbabilities: Tensor;
  /** [rows]: the log-probability of the row's label, or 0 for label -1. */
  readonly labelLogProbability: Tensor;
  /** [rows]: the weight of the row's class, or 0 for label -1. */
  readonly labelWeight: Tensor;
  /** [classes] */
  readonly weights: Tensor;
}

export const describeTensor = (tensor: Tensor): string => `${tensor.dtype} [${tensor.shape.join(', ')}]`;

function checkTensors(logits: Tensor, labels: Tensor): void {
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

/** Call inside `tf.tidy`. */
export function labelRows(logits: Tensor, labels: Tensor, classWeights?: readonly number[]): LabelledRows {
  checkTensors(logits, labels);
  const classes = at(logits.shape, 1);
  if (classWeights) checkWeights(classWeights, classes);
  const weights = classWeights ? tf.tensor1d([...classWeights]) : tf.ones([classes]);
  const classIds = tf.tensor1d(Int32Array.from({ length: classes }, (_, id) => id));
  const isLabel = tf.equal(tf.expandDims(labels, 1), classIds);
  const logProbabilities = tf.logSoftmax(logits);
  return {
    classes,
    logProbabilities,
    // Selected, not multiplied by 0: another class may be masked with -Infinity.
    labelLogProbability: tf.sum(tf.where(isLabel, logProbabilities, tf.zerosLike(logits)), 1),
    labelWeight: tf.sum(tf.mul(tf.cast(isLabel, 'float32'), weights), 1),
    weights,
  };
}
