import { at } from '@medalist/core';
import { rawOp, type Tensor, tf } from '@medalist/engine';
import type { Layout } from './layout.ts';

/**
 * The order in which a loop reads a batch. It takes as many steps as the longest row has tokens, and shorter rows queue
 * up in one lane, so that few of its slots hold padding.
 */
export interface Lanes {
  /** [steps, lanes]: each slot's place in the flat list. */
  tokens: Tensor;
  /** [steps, lanes, 1]: 0 where a lane enters another row and forgets its state, else 1. */
  continues: Tensor;
  /** [tokens]: each one's slot, counted step by step. Any slot for padding. */
  slotOfToken: Tensor;
  /** [tokens, 1]: 0 for padding, else 1. */
  isReal: Tensor;
}

/** First-fit packing of the groups' padded rows: [steps, lanes] of places among the groups' slots end to end. */
function packRows({ groups }: Layout): Tensor {
  const lengths = groups.flatMap(({ tokens }) => Array<number>(at(tokens.shape, 0)).fill(at(tokens.shape, 1)));
  const stepCount = Math.max(...groups.map(({ tokens }) => at(tokens.shape, 1)));
  const lanes: number[][] = [];
  let place = 0;
  for (const length of lengths) {
    let lane = lanes.find((slots) => slots.length + length <= stepCount);
    if (!lane) lanes.push((lane = []));
    for (let position = 0; position < length; position++) lane.push(place++);
  }
  const steps = Array.from({ length: stepCount }, (_, step) => lanes.map((slots) => slots[step] ?? place));
  return tf.tensor(steps, undefined, 'int32');
}

/** The lanes that read each row from its first token, and those that read it from its last. */
export function lanesOf(layout: Layout): Record<'forward' | 'backward', Lanes> {
  const tokenCount = at(layout.rowOfToken.shape, 0);
  const padding = tf.tensor([tokenCount - 1], [1], 'int32');
  const slots = tf.concat([...layout.groups.map(({ tokens }) => tf.reshape(tokens, [-1])), padding]);
  const zero = tf.scalar(0, 'int32');
  const isReal = tf.expandDims(tf.cast(tf.greaterEqual(layout.rowOfToken, zero), 'float32'), 1);

  function reading(tokens: Tensor): Lanes {
    const rows = tf.gather(layout.rowOfToken, tokens);
    const rowsBefore = tf.slice(tf.concat([tf.slice(rows, 0, 1), rows]), 0, at(rows.shape, 0));
    const numbers = tf.range(0, tokens.size, 1, 'int32');
    const found = rawOp('UnsortedSegmentMax', [numbers, tf.reshape(tokens, [-1]), tf.scalar(tokenCount, 'int32')]);
    const continues = tf.expandDims(tf.cast(tf.equal(rows, rowsBefore), 'float32'), 2);
    return { tokens, continues, slotOfToken: tf.maximum(found, zero), isReal };
  }
  const tokens = tf.gather(slots, packRows(layout));
  return { forward: reading(tokens), backward: reading(tf.reverse(tokens, 0)) };
}

/** [steps, lanes, width] -> [tokens, width], with zeros for padding. */
export function toTokens(slots: Tensor, { slotOfToken, isReal }: Lanes): Tensor {
  return tf.mul(tf.gather(tf.reshape(slots, [-1, at(slots.shape, 2)]), slotOfToken), isReal);
}
