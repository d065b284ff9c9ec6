import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { applyMask, type Dropout } from './dropout.ts';
import { forProduct } from './precision.ts';

/** All [rows, heads, length, headWidth]. */
export interface Heads {
  query: Tensor;
  key: Tensor;
  value: Tensor;
}

/** What `attentionGradient` needs of the forward pass. */
export interface AttentionTrace extends Heads {
  context: Tensor;
  /** The softmax after dropout. */
  weights: Tensor;
  /** The softmax before dropout, where they differ. */
  probabilities: Tensor | undefined;
}

const scaleOf = (query: Tensor) => 1 / Math.sqrt(query.shape.at(-1) ?? 1);

const softmax = fuse(function attentionSoftmax(operands: {
  scores: Tensor;
  scale: number;
  keyBias: Tensor;
  mask?: Dropout;
}) {
  const { scores, scale, keyBias, mask } = operands;
  const probabilities = tf.softmax(tf.add(tf.mul(scores, scale), keyBias));
  return { weights: forProduct(applyMask(probabilities, mask)), probabilities: mask && forProduct(probabilities) };
});

/** Scaled dot-product attention. `keyBias` [rows, 1, 1, length] is 0 at real keys and hugely negative at padding. */
export function attention(heads: Heads, keyBias: Tensor, mask: Dropout | undefined): AttentionTrace {
  const scores = tf.matMul(heads.query, heads.key, false, true);
  const { weights, probabilities } = softmax({ scores, scale: scaleOf(heads.query), keyBias, mask });
  return { ...heads, weights, probabilities, context: tf.matMul(weights, heads.value) };
}

type SoftmaxGradientOperands = Pick<AttentionTrace, 'context' | 'weights' | 'probabilities'> & {
  ofContext: Tensor;
  ofWeights: Tensor;
};

const softmaxGradient = fuse(function attentionSoftmaxGradient(operands: SoftmaxGradientOperands) {
  const { context, weights, probabilities = weights, ofContext, ofWeights } = operands;
  // The sum over keys of weights * ofWeights, taken over the much smaller context (as in FlashAttention).
  const total = tf.sum(tf.mul(context, ofContext), -1, true);
  return forProduct(tf.mul(tf.sub(tf.mul(weights, ofWeights), tf.mul(probabilities, total)), scaleOf(context)));
});

export function attentionGradient(trace: AttentionTrace, ofContext: Tensor): Heads {
  const { query, key, value, ...softmaxTrace } = trace;
  const ofWeights = tf.matMul(ofContext, value, false, true);
  const ofScores = softmaxGradient({ ...softmaxTrace, ofContext, ofWeights });
  return {
    query: tf.matMul(ofScores, key),
    key: tf.matMul(ofScores, query, true),
    value: tf.matMul(trace.weights, ofContext, true),
  };
}
