import { at } from '@medalist/core';
import { rawOp, type Tensor, tf } from '@medalist/engine';
import type { Layout } from './layout.ts';

/**
 * The order in which a loop reads a batch with no padding between rows.
 *
 * The flat list of tokens is cut into lanes as long as the longest row, which advance side by side. A row that a cut
 * divides is read from the start of the later lane, parks its state, and resumes at the end of the earlier lane. It
 * is no longer than a lane, so it has always parked by then (McNaughton's wrap-around rule, 1959).
 */
export interface Lanes {
  /** `tokens` is [steps, lanes] of places in the flat list. The others are [steps, lanes, 1] of 0 or 1. */
  slots: {
    tokens: Tensor;
    /** Starts from the lane's own state. A slot that neither continues nor resumes starts from zeros. */
    continues: Tensor;
    /** Starts from the state that the next lane has parked. */
    resumes: Tensor;
    /** Parks the state that it ends with. */
    parks: Tensor;
  };
  /** [tokens]: each one's slot, counted step by step. */
  slotOfToken: Tensor;
  /** [tokens, 1]: 0 for padding, else 1. */
  isReal: Tensor;
}

const int = (value: number) => tf.scalar(value, 'int32');
const asFactor = (condition: Tensor) => tf.expandDims(tf.cast(condition, 'float32'), -1);
const sumBy = (values: Tensor, keys: Tensor, count: number) => rawOp('UnsortedSegmentSum', [values, keys, int(count)]);

/** The lanes that read each row from its first token, and those that read it from its last. */
export function lanesOf({ groups, firstTokens, rowOfToken }: Layout): Record<'forward' | 'backward', Lanes> {
  const tokenCount = rowOfToken.size;
  const longest = Math.max(...groups.map(({ tokens }) => at(tokens.shape, 1)));
  const laneCount = Math.min(firstTokens.size, Math.ceil(tokenCount / longest));
  const stepCount = Math.max(longest, Math.ceil(tokenCount / laneCount));
  const slotCount = laneCount * stepCount;

  // The list is drawn out to fill the lanes, and each padding token counts as a row of its own.
  const places = tf.range(0, slotCount, 1, 'int32');
  const tokens = tf.minimum(places, int(tokenCount - 1));
  const rows = tf.gather(rowOfToken, tokens);
  const isReal = tf.greaterEqual(rows, int(0));
  const ones = tf.onesLike(places);
  const ofRow = (values: Tensor, ofPadding: Tensor) =>
    tf.where(isReal, tf.gather(values, tf.maximum(rows, int(0))), ofPadding);
  const start = ofRow(firstTokens, places);
  const length = ofRow(sumBy(ones, rows, firstTokens.size), ones);
  const beforeCut = tf.minimum(tf.mod(tf.neg(start), int(stepCount)), length);
  const resumesAt = tf.sub(length, beforeCut);

  function reading(position: Tensor): Lanes {
    const place = tf.add(start, tf.mod(tf.add(position, beforeCut), length));
    const slot = tf.add(tf.mul(tf.mod(place, int(stepCount)), int(laneCount)), tf.floorDiv(place, int(stepCount)));
    const placeOfSlot = tf.reshape(sumBy(places, slot, slotCount), [stepCount, laneCount]);
    const bySlot = (...conditions: [Tensor, Tensor]) => tf.gather(asFactor(tf.logicalAnd(...conditions)), placeOfSlot);
    const isLater = tf.greater(position, int(0));
    return {
      slots: {
        tokens: tf.gather(tokens, placeOfSlot),
        continues: bySlot(isLater, tf.notEqual(position, resumesAt)),
        resumes: bySlot(isLater, tf.equal(position, resumesAt)),
        parks: bySlot(tf.greater(beforeCut, int(0)), tf.equal(tf.add(position, ones), resumesAt)),
      },
      slotOfToken: tf.slice(slot, 0, tokenCount),
      isReal: tf.slice(asFactor(isReal), 0, tokenCount),
    };
  }
  const position = tf.sub(places, start);
  return { forward: reading(position), backward: reading(tf.sub(tf.sub(length, ones), position)) };
}

/** [lanes, width]: gives each lane the values of the lane `offset` after it. */
export function fromNeighbour(values: Tensor, offset: 1 | -1): Tensor {
  const count = at(values.shape, 0);
  const lanes = Array.from({ length: count }, (_, lane) => (lane + count + offset) % count);
  return tf.gather(values, tf.tensor1d(lanes, 'int32'));
}

/** [steps, lanes, width] -> [tokens, width], with zeros for padding. */
export function toTokens(slots: Tensor, { slotOfToken, isReal }: Lanes): Tensor {
  return tf.mul(tf.gather(tf.reshape(slots, [-1, at(slots.shape, 2)]), slotOfToken), isReal);
}
