import { at } from '@medalist/core';
import { forProduct, fuse, rawOp, type Tensor, tf, withGradient } from '@medalist/engine';

interface Operands {
  /** [slots, vocabulary], before the bias. */
  scores: Tensor;
  bias: Tensor;
  /** int32 [slots]; -1 for an empty slot. */
  labels: Tensor;
}

function spell({ scores, bias, labels }: Operands) {
  const ids = tf.tensor1d(Int32Array.from({ length: at(scores.shape, 1) }, (_, id) => id));
  return {
    logits: tf.add(scores, bias),
    isLabel: tf.cast(tf.equal(tf.expandDims(labels, 1), ids), 'float32'),
    isFilled: tf.cast(tf.greaterEqual(labels, tf.scalar(0, 'int32')), 'float32'),
  };
}

const forward = fuse(function tokenLosses(operands: Operands) {
  const { logits, isLabel, isFilled } = spell(operands);
  const logTotals = tf.logSumExp(logits, 1);
  return { logTotals, losses: tf.mul(tf.sub(logTotals, tf.sum(tf.mul(logits, isLabel), 1)), isFilled) };
});

const backward = fuse(function tokenLossGradient(operands: Operands & Record<'logTotals' | 'upstream', Tensor>) {
  const { logits, isLabel, isFilled } = spell(operands);
  const probabilities = tf.exp(tf.sub(logits, tf.expandDims(operands.logTotals, 1)));
  const gradient = tf.mul(tf.sub(probabilities, isLabel), tf.expandDims(tf.mul(operands.upstream, isFilled), 1));
  return [forProduct(gradient), rawOp('BiasAddGrad', [gradient])];
});

/** [slots]: the cross-entropy of `scores + bias`. Fused, because a row is as wide as the vocabulary. */
export function tokenLoss(operands: Operands): Tensor {
  return withGradient(
    [operands.scores, operands.bias],
    () => {
      const { losses, logTotals } = forward(operands);
      return { value: losses, saved: { ...operands, logTotals } };
    },
    (upstream, saved) => backward({ ...saved, upstream }),
  );
}
