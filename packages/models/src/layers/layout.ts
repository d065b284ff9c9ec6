import { at } from '@medalist/core';
import { HIDDEN, type Tensor, tf } from '@medalist/engine';
import type { StandIns } from './stand-ins.ts';

/**
 * The fixed shape that a batch of sequences is poured into.
 *
 * Everything but attention runs on one flat list of `tokenCount` tokens: the sequences end to end, then a little
 * padding. For attention the sequences, longest first, fill `groups` of padded rows.
 */
export interface LayoutShape {
  /** More than the batch's real tokens: the last one is always padding. */
  tokenCount: number;
  groups: readonly { rowCount: number; length: number }[];
}

/** Gathers between [tokens, parts, heads, headWidth] and each group's [parts, rows, heads, length, headWidth]. */
export interface HeadIndex {
  toGroups: Tensor[];
  /** Into the groups' values end to end, part by part, followed by one vector of zeros for padding. */
  toTokens: Tensor;
}

export interface Layout {
  groups: {
    /** [rows]: which sequences of the batch. */
    rows: Tensor;
    /** [rows, length]: their places in the flat list. Padding points at the last token. */
    tokens: Tensor;
    /** [rows, 1, 1, length]: added to attention scores to hide padding. */
    keyBias: Tensor;
  }[];
  /** [sequences]: each one's place among the groups' rows. */
  placeOfRow: Tensor;
  /** [sequences] */
  firstTokens: Tensor;
  /** [tokens]: each one's sequence; -1 for padding. */
  rowOfToken: Tensor;
  /** [tokens], float32: each one's position in its sequence. */
  positionOfToken: Tensor;
  /** For one part (an attention's result) and for three (query, key and value). */
  context: HeadIndex;
  qkv: HeadIndex;
  /** Only while a model is exported. */
  standIns?: StandIns;
}

interface Group {
  rows: number[];
  length: number;
  tokens: Int32Array;
}

const ints = (values: Int32Array | number[], shape = [values.length]) => tf.tensor(values, shape, 'int32');

function headIndex(groups: readonly Group[], sizes: { tokenCount: number; heads: number; parts: number }): HeadIndex {
  const { tokenCount, heads, parts } = sizes;
  const perToken = parts * heads;
  const perPart = groups.reduce((sum, { tokens }) => sum + tokens.length * heads, 0);
  const toTokens = new Int32Array(tokenCount * perToken).fill(parts * perPart);
  let groupStart = 0;
  const toGroups = groups.map(({ rows, length, tokens }) => {
    const index = new Int32Array(tokens.length * perToken);
    let next = 0;
    for (let part = 0; part < parts; part++) {
      let place = part * perPart + groupStart;
      for (let row = 0; row < rows.length; row++) {
        for (let head = 0; head < heads; head++) {
          for (let slot = row * length; slot < (row + 1) * length; slot++, place++) {
            const token = tokens[slot] ?? 0;
            const vector = token * perToken + part * heads + head;
            index[next++] = vector;
            if (token < tokenCount - 1) toTokens[vector] = place;
          }
        }
      }
    }
    groupStart += tokens.length * heads;
    return ints(index, [parts, rows.length, heads, length]);
  });
  return { toGroups, toTokens: ints(toTokens) };
}

/** The index tensors for sequences of these lengths. Rows of `shape` beyond them stay empty. */
export function createLayout(lengths: readonly number[], shape: LayoutShape, heads: number): Layout {
  const { tokenCount } = shape;
  const padding = tokenCount - 1;
  const rowCount = shape.groups.reduce((sum, group) => sum + group.rowCount, 0);
  const lengthOf = (row: number) => lengths[row] ?? 0;
  const misfit = () => new Error(`Sequences of lengths ${lengths.join()} do not fit ${JSON.stringify(shape)}.`);

  const firstTokens = new Int32Array(rowCount).fill(padding);
  const rowOfToken = new Int32Array(tokenCount).fill(-1);
  let used = 0;
  lengths.forEach((length, row) => {
    if (length > 0) firstTokens[row] = used;
    rowOfToken.fill(row, used, (used += length));
  });
  if (used > padding || lengths.length > rowCount) throw misfit();

  const order = Array.from(firstTokens.keys()).sort((a, b) => lengthOf(b) - lengthOf(a));
  const placeOfRow = new Int32Array(rowCount);
  order.forEach((row, place) => (placeOfRow[row] = place));
  const groups = shape.groups.map(({ rowCount: size, length }): Group => {
    const rows = order.splice(0, size);
    const tokens = new Int32Array(size * length).fill(padding);
    rows.forEach((row, index) => {
      if (lengthOf(row) > length) throw misfit();
      const first = at(firstTokens, row);
      for (let position = 0; position < lengthOf(row); position++) tokens[index * length + position] = first + position;
    });
    return { rows, length, tokens };
  });

  return {
    groups: groups.map(({ rows, length, tokens }) => ({
      rows: ints(rows),
      tokens: ints(tokens, [rows.length, length]),
      keyBias: tf.tensor(
        new Float32Array(tokens).map((_, slot) => (tokens[slot] === padding ? HIDDEN : 0)),
        [rows.length, 1, 1, length],
      ),
    })),
    placeOfRow: ints(placeOfRow),
    firstTokens: ints(firstTokens),
    rowOfToken: ints(rowOfToken),
    positionOfToken: tf.tensor1d(new Float32Array(rowOfToken).map((row, token) => token - (firstTokens[row] ?? token))),
    context: headIndex(groups, { tokenCount, heads, parts: 1 }),
    qkv: headIndex(groups, { tokenCount, heads, parts: 3 }),
  };
}
