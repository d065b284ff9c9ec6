import { at, MedalistError } from '@medalist/core';
import { type Tensor, tf, withExecution } from '@medalist/engine';
import { checkLabelled, countTo, describeTensor, hasLabel } from './labelled-rows.ts';

export interface ContrastiveOptions {
  readonly temperature: number;
  /**
   * float32 [classes, width], such as a classifier's weights: one more example of each class. Rows are compared with
   * them and gradients reach them, but they have no loss of their own.
   */
  readonly classVectors?: Tensor;
}

/** A padding row may be all zeros. */
const SMALLEST_SQUARED_LENGTH = 1e-12;
/** Finite, so that a row with nothing to compare with has a softmax too. */
const EXCLUDED_SCORE = -1e30;

function unitRows(vectors: Tensor): Tensor {
  return tf.mul(vectors, tf.rsqrt(tf.maximum(tf.sum(tf.square(vectors), 1, true), SMALLEST_SQUARED_LENGTH)));
}

function checkClassVectors(classVectors: Tensor, width: number): void {
  if (classVectors.rank === 2 && classVectors.shape[1] === width && classVectors.dtype === 'float32') return;
  throw new TypeError(`Class vectors must be float32 [classes, ${width}], not ${describeTensor(classVectors)}.`);
}

/**
 * Supervised contrastive loss (Khosla et al. 2020, equation 2). A row's cosine similarities to all the other rows, over
 * the temperature, go through a softmax; its loss is the mean of -log(p) over those that share its label, or 0 if none do.
 *
 * @param vectors float32 [rows, width], of any length
 * @param labels int32 [rows], each a class, or -1 for a row that takes no part
 * @returns [rows], which the caller disposes of.
 */
export function supervisedContrastive(vectors: Tensor, labels: Tensor, options: ContrastiveOptions): Tensor {
  const { temperature, classVectors } = options;
  if (!(Number.isFinite(temperature) && temperature > 0)) {
    throw new MedalistError('config', `The contrastive loss's temperature must be above 0, not ${temperature}.`);
  }
  checkLabelled(vectors, labels);
  if (classVectors) checkClassVectors(classVectors, at(vectors.shape, 1));
  return tf.tidy(() => {
    const anchors = unitRows(vectors);
    const others = classVectors ? tf.concat([anchors, unitRows(classVectors)]) : anchors;
    const otherLabels = classVectors ? tf.concat([labels, countTo(at(classVectors.shape, 0))]) : labels;
    // A low temperature would magnify bfloat16's rounding.
    const cosines = withExecution({ precision: 'fp32' }, () => tf.matMul(anchors, others, false, true));

    const isOther = tf.notEqual(tf.expandDims(countTo(labels.size), 1), countTo(otherLabels.size));
    const isCompared = tf.logicalAnd(isOther, hasLabel(otherLabels));
    const isPositive = tf.cast(tf.logicalAnd(isCompared, tf.equal(tf.expandDims(labels, 1), otherLabels)), 'float32');
    const scores = tf.where(isCompared, tf.div(cosines, temperature), tf.fill(cosines.shape, EXCLUDED_SCORE));
    const total = tf.sum(tf.mul(tf.neg(tf.logSoftmax(scores)), isPositive), 1);
    return tf.div(total, tf.maximum(tf.sum(isPositive, 1), 1));
  });
}
