import { at } from '@medalist/core';
import {
  addBias,
  attentionContext,
  type DistanceTables,
  dropout,
  type DropoutSource,
  gatherRows,
  localAttention,
  localAttentionGradient,
  project,
  type Tensor,
  tf,
  withGradient,
} from '@medalist/engine';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type Scope, within } from '../weights.ts';
import type { HeadIndex, Layout } from './layout.ts';
import { createLinear, type Linear } from './linear.ts';
import { closeResidual, createNorm, type Norm } from './norm.ts';
import { sinusoids } from './positions.ts';

/** Multi-head attention with its residual connection and norm. */
export interface AttentionBlock {
  name: string;
  config: EncoderConfig;
  qkv: Linear;
  output: Linear;
  norm: Norm;
}

/** Token states [tokens, width] with what is needed to attend to them. */
export interface TokenStates {
  states: Tensor;
  layout: Layout;
  masks: DropoutSource;
}

/** What attention within sequences takes besides their queries, keys and values. */
interface Surroundings extends Omit<TokenStates, 'states'> {
  /** One for each group of the layout. */
  tables?: DistanceTables[] | undefined;
  /** How far a token sees. */
  radius?: number | undefined;
}

type Named = Pick<AttentionBlock, 'name' | 'config'>;

export function createAttention(scope: Scope, config: EncoderConfig): AttentionBlock {
  const width = config.hiddenWidth;
  return {
    name: scope.name,
    config,
    qkv: createLinear(within(scope, 'qkv'), width, 3 * width),
    output: createLinear(within(scope, 'output'), width, width),
    norm: createNorm(within(scope, 'norm'), width, config.normEpsilon),
  };
}

const weightMask = ({ name, config }: Named, masks: DropoutSource, group: number) =>
  masks(`${name}.weights.${group}`, config.attentionDropout);

/** The end of the block, from the heads' results `x` and the states that they were computed for. */
export function closeAttention(
  block: AttentionBlock,
  x: Tensor,
  { states, masks }: Omit<TokenStates, 'layout'>,
): Tensor {
  return closeResidual(block, { x, residual: states, mask: masks(`${block.name}.output`, block.config.hiddenDropout) });
}

const learnedOf = (tables: DistanceTables | undefined) => (tables?.queries ? [tables.keys, tables.queries] : []);

/**
 * Attention within each sequence, from qkv [tokens, 3 * width] to [tokens, width].
 *
 * One gather pads, splits heads and transposes, and its gradient is the opposite gather. That holds although every
 * padded slot reads the last token, because no gradient ever reaches that token.
 */
export function attendWithin(block: Named, qkv: Tensor, { layout, masks, tables = [], radius }: Surroundings): Tensor {
  if (layout.standIns) return layout.standIns.attend(qkv, { tables: tables[0], radius });
  const headWidth = block.config.hiddenWidth / block.config.headCount;
  const asVectors = (x: Tensor) => tf.reshape(x, [-1, headWidth]);
  const toGroups = (x: Tensor, index: HeadIndex) => index.toGroups.map((to) => tf.unstack(tf.gather(asVectors(x), to)));
  const toTokens = (pieces: Tensor[], index: HeadIndex) => {
    const vectors = pieces.map(asVectors);
    const zeros = tf.zerosLike(tf.slice(at(vectors, 0), 0, 1));
    return tf.reshape(tf.gather(tf.concat([...vectors, zeros]), index.toTokens), [at(qkv.shape, 0), -1]);
  };

  return withGradient(
    [qkv, ...tables.flatMap(learnedOf)],
    (needsGradient) => {
      const traces: ReturnType<typeof localAttention>[] = [];
      const contexts = toGroups(qkv, layout.qkv).map((parts, group) => {
        const heads = { query: at(parts, 0), key: at(parts, 1), value: at(parts, 2), tables: tables[group], radius };
        const [{ keyBias }, mask] = [at(layout.groups, group), weightMask(block, masks, group)];
        if (!needsGradient && !mask) return attentionContext(heads, keyBias);
        return (traces[group] = localAttention(heads, keyBias, mask)).context;
      });
      return { value: toTokens(contexts, layout.context), saved: { traces, context: layout.context, qkv: layout.qkv } };
    },
    (upstream, saved) => {
      const gradients = toGroups(upstream, saved.context).map((parts, group) =>
        localAttentionGradient(at(saved.traces, group), at(parts, 0)),
      );
      const pieces = (['query', 'key', 'value'] as const).flatMap((part) => gradients.map((heads) => heads[part]));
      return [toTokens(pieces, saved.qkv), ...gradients.flatMap((gradient) => learnedOf(gradient.tables))];
    },
  );
}

/**
 * Attention from one query per sequence, [sequences, width], to that sequence's tokens: [sequences, width].
 *
 * No token is projected. q.(Wk x) is (Wk' q).x and the weighted sum of Wv x is Wv times the weighted sum of x, so both
 * projections move to the query's side. The key bias shifts all of a query's scores alike, and drops out.
 * With `maxDistance`, the queries stand at the first token and NEZHA's vectors for the distances from there count too.
 */
export function attendFromRows(
  block: AttentionBlock,
  queries: Tensor,
  { states, layout, masks, maxDistance }: TokenStates & { maxDistance?: number | undefined },
): Tensor {
  const { hiddenWidth: width, headCount: heads } = block.config;
  const weights = tf.split(block.qkv.weight.value(), 3);
  const biases = tf.split(block.qkv.bias.value(), 3);
  const weightsByHead = (part: number) => tf.reshape(at(weights, part), [heads, -1, width]);
  const swapRowsAndHeads = (x: Tensor) => tf.transpose(x, [1, 0, 2]);
  const times = (x: Tensor, matrix: Tensor) =>
    tf.reshape(tf.matMul(tf.reshape(x, [-1, at(matrix.shape, 0)]), matrix), x.shape.with(2, -1));

  const query = tf.mul(addBias(project(queries, at(weights, 0)), at(biases, 0)), Math.sqrt(heads / width));
  const queryByRow = tf.reshape(query, [-1, heads, width / heads]);
  const probes = swapRowsAndHeads(tf.matMul(swapRowsAndHeads(queryByRow), weightsByHead(1))); // [sequences, heads, width]

  const groups = layout.groups.map(({ rows, tokens, keyBias }, group) => {
    const keys = gatherRows(states, tokens); // [rows, length, width]
    const distances = [...Array(at(tokens.shape, 1)).keys()];
    const table = maxDistance === undefined ? undefined : sinusoids(distances, maxDistance, width / heads);
    let scores = tf.add(tf.matMul(gatherRows(probes, rows), keys, false, true), tf.squeeze(keyBias, [1]));
    if (table) scores = tf.add(scores, times(gatherRows(queryByRow, rows), tf.transpose(table)));
    const shares = dropout(tf.softmax(scores), weightMask(block, masks, group));
    // After dropout the shares no longer add up to one, and the value bias is scaled by their sum.
    return { mixed: tf.matMul(shares, keys), total: tf.sum(shares, -1, true), placed: table && times(shares, table) };
  });
  const inRowOrder = (part: 'mixed' | 'total' | 'placed') =>
    gatherRows(tf.concat(groups.flatMap((group) => group[part] ?? [])), layout.placeOfRow);

  const values = swapRowsAndHeads(tf.matMul(swapRowsAndHeads(inRowOrder('mixed')), weightsByHead(2), false, true));
  const context = tf.add(values, tf.mul(inRowOrder('total'), tf.reshape(at(biases, 2), [heads, -1])));
  const x = tf.reshape(maxDistance === undefined ? context : tf.add(context, inRowOrder('placed')), [-1, width]);
  return closeAttention(block, x, { states: queries, masks });
}
