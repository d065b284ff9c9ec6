import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import {
  byDistance,
  joinSwapped,
  sumOverDistances,
  tableGradient,
  toDistances,
  toPairs,
  toSwappedBlocks,
} from './distances.ts';
import { applyMask, type Dropout } from './dropout.ts';
import { forProduct } from './precision.ts';

/** All [rows, heads, length, headWidth]. */
export interface Heads {
  query: Tensor;
  key: Tensor;
  value: Tensor;
}

/**
 * Vectors for the distance between two tokens, laid out as `distancesFor` says. Queries meet `keys` besides the tokens'
 * keys. NEZHA adds `values` to the values, and its tables are constants. In DeBERTa the keys also meet `queries`.
 */
export interface DistanceTables {
  keys: Tensor;
  values?: Tensor | undefined;
  queries?: Tensor | undefined;
}

export interface AttentionOperands extends Heads {
  tables?: DistanceTables | undefined;
}

/** What `attentionGradient` needs of the forward pass. */
export interface AttentionTrace extends AttentionOperands {
  context: Tensor;
  /** The softmax after dropout. */
  weights: Tensor;
  /** The softmax before dropout, where they differ. */
  probabilities: Tensor | undefined;
}

/** DeBERTa divides by the width of all three of its products. */
const scaleOf = ({ query, tables }: AttentionOperands) =>
  1 / Math.sqrt((query.shape.at(-1) ?? 1) * (tables?.queries ? 3 : 1));

/** Values by pair, plus those by distance from each query and, as swapped blocks, those from each key. */
interface Terms {
  pairs: Tensor;
  fromQueries: Tensor | undefined;
  fromKeys?: Tensor | undefined;
}

function sumOf({ pairs, fromQueries, fromKeys }: Terms): Tensor {
  const sum = fromQueries ? tf.add(pairs, toPairs(fromQueries, pairs.shape)) : pairs;
  return fromKeys ? tf.add(sum, joinSwapped(fromKeys, pairs.shape)) : sum;
}

const softmax = fuse(function attentionSoftmax(operands: {
  scores: Terms;
  scale: number;
  keyBias: Tensor;
  mask?: Dropout;
}) {
  const { scores, scale, keyBias, mask } = operands;
  const probabilities = tf.softmax(tf.add(tf.mul(sumOf(scores), scale), keyBias));
  return { weights: forProduct(applyMask(probabilities, mask)), probabilities: mask && forProduct(probabilities) };
});

/** `x` plus the vectors of `table`, if there is one, summed with `weights`. */
const plusDistances = (x: Tensor, weights: Tensor | undefined, table: Tensor | undefined) =>
  weights && table ? forProduct(tf.add(x, sumOverDistances(weights, table, x.shape))) : x;

/** Scaled dot-product attention. `keyBias` [rows, 1, 1, length] is 0 at real keys and hugely negative at padding. */
export function attention(heads: AttentionOperands, keyBias: Tensor, mask: Dropout | undefined): AttentionTrace {
  const { query, key, value, tables } = heads;
  const pairs = tf.matMul(query, key, false, true);
  const scores = {
    pairs,
    fromQueries: tables && byDistance(query, tables.keys),
    fromKeys: tables?.queries && toSwappedBlocks(byDistance(key, tables.queries), pairs.shape),
  };
  const { weights, probabilities } = softmax({ scores, scale: scaleOf(heads), keyBias, mask });
  const context = plusDistances(tf.matMul(weights, value), tables?.values && toDistances(weights), tables?.values);
  return { ...heads, weights, probabilities, context };
}

type SoftmaxGradientOperands = Pick<AttentionTrace, 'context' | 'weights' | 'probabilities'> & {
  ofContext: Tensor;
  ofWeights: Terms;
  scale: number;
  /** Whether the gradient is also wanted with keys and queries swapped. */
  swaps: boolean;
};

const softmaxGradient = fuse(function attentionSoftmaxGradient(operands: SoftmaxGradientOperands) {
  const { context, weights, probabilities = weights, ofContext, ofWeights, scale, swaps } = operands;
  // The sum over keys of weights * ofWeights, taken over the much smaller context (as in FlashAttention).
  const total = tf.sum(tf.mul(context, ofContext), -1, true);
  const ofScores = tf.mul(tf.sub(tf.mul(weights, sumOf(ofWeights)), tf.mul(probabilities, total)), scale);
  return { pairs: forProduct(ofScores), swapped: swaps ? forProduct(tf.transpose(ofScores, [0, 1, 3, 2])) : undefined };
});

/** The gradient for the heads and, where they have `queries`, for the tables. */
export function attentionGradient(trace: AttentionTrace, ofContext: Tensor): AttentionOperands {
  const { query, key, value, tables, ...softmaxTrace } = trace;
  const ofWeights = {
    pairs: tf.matMul(ofContext, value, false, true),
    fromQueries: tables?.values && byDistance(ofContext, tables.values),
  };
  const options = { ofContext, ofWeights, scale: scaleOf(trace), swaps: tables?.queries !== undefined };
  const { pairs, swapped } = softmaxGradient({ ...softmaxTrace, ...options });
  const [fromQueries, fromKeys] = [tables && toDistances(pairs), swapped && toDistances(swapped)];
  const ofHeads = {
    query: plusDistances(tf.matMul(pairs, key), fromQueries, tables?.keys),
    key: plusDistances(tf.matMul(pairs, query, true), fromKeys, tables?.queries),
    value: tf.matMul(trace.weights, ofContext, true),
  };
  if (!tables?.queries || !fromQueries || !fromKeys) return ofHeads;
  const keys = tableGradient(fromQueries, query, tables.keys);
  return { ...ofHeads, tables: { keys, queries: tableGradient(fromKeys, key, tables.queries) } };
}
