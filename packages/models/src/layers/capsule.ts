import { at, MedalistError } from '@medalist/core';
import { type Tensor, tf, withGradient } from '@medalist/engine';
import type { Scope } from '../weights.ts';
import type { Layout } from './layout.ts';
import { createLinear, linear, type Linear } from './linear.ts';
import { spreadToTokens, sumOfTokens } from './pooling.ts';

/** Pooling by dynamic routing (Sabour et al. 2017, arXiv:1710.09829). */
export interface Capsule {
  votes: Linear;
}

const CAPSULE_COUNT = 4;
const ROUTING_ROUNDS = 3;
const SQUASH_EPSILON = 1e-8;

export function createCapsule(scope: Scope, width: number): Capsule {
  if (width % CAPSULE_COUNT !== 0) {
    throw new MedalistError(
      'model',
      `${scope.name} cannot cut a width of ${width} into ${CAPSULE_COUNT} capsules. Choose another pooling or model.`,
    );
  }
  return { votes: createLinear(scope, width, width) };
}

/** Keeps each capsule's direction and brings its length below one. */
function squash(sums: Tensor): Tensor {
  const squared = tf.sum(tf.square(sums), -1, true);
  return tf.mul(sums, tf.div(squared, tf.mul(tf.add(squared, 1), tf.sqrt(tf.add(squared, SQUASH_EPSILON)))));
}

/** votes [tokens, capsules, capsuleWidth] and their logits [tokens, capsules] -> [sequences, capsules, capsuleWidth] */
function tally(votes: Tensor, logits: Tensor, layout: Layout): Tensor {
  return squash(sumOfTokens(tf.mul(votes, tf.expandDims(tf.softmax(logits), 2)), layout));
}

/** The logits of the last round: each round adds a vote's agreement with its capsule. */
function route(votes: Tensor, layout: Layout): Tensor {
  let logits: Tensor = tf.fill(votes.shape.slice(0, 2), 0);
  for (let round = 1; round < ROUTING_ROUNDS; round++) {
    logits = tf.add(logits, tf.sum(tf.mul(votes, spreadToTokens(tally(votes, logits, layout), layout)), 2));
  }
  return logits;
}

/** [tokens, width] -> [sequences, width]: the capsules side by side. No gradient passes through the routing. */
export function capsule(block: Capsule, states: Tensor, layout: Layout): Tensor {
  const width = at(states.shape, 1);
  const votes = tf.reshape(tf.tanh(linear(block.votes, states)), [-1, CAPSULE_COUNT, width / CAPSULE_COUNT]);
  const logits = withGradient(
    [],
    () => ({ value: route(votes, layout), saved: undefined }),
    () => [],
  );
  return tf.reshape(tally(votes, logits, layout), [-1, width]);
}
