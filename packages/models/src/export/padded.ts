// A tokenizer's padded batch as an encoder's input.
import { at } from '@medalist/core';
import { HIDDEN, type Tensor, tf } from '@medalist/engine';
import type { EncoderInput } from '../encoder/encoder.ts';
import type { Layout } from '../layers/layout.ts';
import type { StandIns } from '../layers/stand-ins.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { attentionStandIn } from './attention.ts';
import type { OnnxGraph } from './onnx-graph.ts';
import type { Translation } from './translation.ts';

/** Values of the graph, each int64 [rows, length]. Padding comes last in a row. */
export interface TokenValues {
  ids: string;
  mask: string;
  types: string | undefined;
}

export interface Padded {
  to: Translation;
  config: EncoderConfig;
  /** The two axes, as traced shapes have them. */
  rows: number;
  length: number;
  /** int64 [length], from 0. */
  places: string;
  /** [rows, length]: 0 for padding, else 1. */
  isReal: string;
  keyBias: string;
}

/** Declares the inputs that Transformers' tokenizers give. */
export function tokenPorts(graph: OnnxGraph, { prefix = '', hasTypes = false } = {}): TokenValues {
  const port = (name: string) =>
    graph.input({ name: prefix + name, type: 'int64', shape: ['batch', `${prefix}length`] });
  return { ids: port('input_ids'), mask: port('attention_mask'), types: hasTypes ? port('token_type_ids') : undefined };
}

function reductionStandIn({ to, rows, length, isReal }: Padded): StandIns['reduce'] {
  const { graph } = to;
  return (states, how) => {
    const rest = states.shape.slice(1);
    const byRow = to.reshape(to.value(states), [rows, length, tf.util.sizeFromShape(rest)]);
    const real = graph.unsqueeze(isReal, 2);
    const kept = graph.op('Where', [graph.cast(real, 'bool'), byRow, how === 'max' ? -Infinity : 0]);
    const reduced = how === 'max' ? graph.op('ReduceMax', [kept], { axes: [1] }) : graph.sum(kept, 1);
    const value = how === 'mean' ? graph.op('Div', [reduced, graph.sum(real, 1)]) : reduced;
    return to.tensor(to.reshape(value, [rows, ...rest]), [rows, ...rest]);
  };
}

/** ONNX's op for each cell, and its order of PyTorch's gates. */
const CELL_OPS = {
  lstm: { type: 'LSTM', gates: [0, 3, 1, 2], attributes: {} },
  gru: { type: 'GRU', gates: [1, 0, 2], attributes: { linear_before_reset: 1 } },
};

function recurrentStandIn({ to, rows, length, isReal }: Padded): StandIns['recurrent'] {
  const { graph } = to;
  return (block, states) => {
    const { type, gates, attributes } = CELL_OPS[block.cell];
    const width = at(states.shape, 1);
    const weights = (['input', 'hidden'] as const).map((part) => {
      const both = tf.concat([block.forward[part].value(), block.backward[part].value()]);
      const reordered = tf.gather(tf.reshape(both, [2, gates.length, -1]), gates, 1);
      return to.value(tf.reshape(reordered, [2, -1, at(both.shape, 1)]));
    });
    const steps = graph.op('Transpose', [to.reshape(to.value(states), [rows, length, width])], { perm: [1, 0, 2] });
    const lengths = graph.cast(to.reshape(graph.sum(isReal, 1), [rows]), 'int32');
    const options = { ...attributes, direction: 'bidirectional', hidden_size: width / 2 };
    const outputs = graph.op(type, [steps, ...weights, '', lengths], options);
    return to.tensor(to.reshape(graph.op('Transpose', [outputs], { perm: [2, 0, 1, 3] }), states.shape), states.shape);
  };
}

/** `rows` is the batch's axis, which all inputs of a model share. */
export function paddedInput(
  to: Translation,
  { ids, mask, types }: TokenValues,
  { config, rows }: Pick<Padded, 'config' | 'rows'>,
): EncoderInput & { length: number } {
  const { graph } = to;
  const size = graph.size(ids, 1);
  const length = to.axis(size);
  const [places, rowIds] = [graph.range(size), graph.range(graph.size(ids, 0))];
  const isReal = graph.cast(mask, 'float32');
  const keyBias = graph.unsqueeze(graph.op('Mul', [graph.op('Sub', [1, isReal]), HIDDEN]), 1, 2);
  const padded = { to, config, rows, length, places, isReal, keyBias };

  const ints = (value: string | undefined, ...shape: number[]) => to.tensor(value, shape, 'int32');
  /** From anything that broadcasts to [rows, length]. */
  const flat = (value: string) => to.reshape(graph.op('Expand', [value, graph.op('Shape', [ids])]), [rows * length]);
  const perToken = (value: string): Tensor => ints(flat(value), rows * length);
  const firstTokens = graph.op('Mul', [rowIds, size]);
  const tokens = graph.op('Add', [graph.unsqueeze(firstTokens, 1), places]);
  const noIndex = { toGroups: [], toTokens: ints(undefined) };
  const layout: Layout = {
    groups: [
      {
        rows: ints(rowIds, rows),
        tokens: ints(tokens, rows, length),
        keyBias: to.tensor(keyBias, [rows, 1, 1, length]),
      },
    ],
    placeOfRow: ints(rowIds, rows),
    firstTokens: ints(firstTokens, rows),
    rowOfToken: perToken(graph.op('Where', [graph.cast(mask, 'bool'), graph.unsqueeze(rowIds, 1), graph.ints(-1)])),
    positionOfToken: to.tensor(flat(graph.cast(places, 'float32')), [rows * length]),
    context: noIndex,
    qkv: noIndex,
    standIns: {
      attend: attentionStandIn(padded),
      reduce: reductionStandIn(padded),
      recurrent: recurrentStandIn(padded),
    },
  };
  const positions = perToken(graph.op('Add', [places, graph.ints(config.positionOffset)]));
  return { layout, length, tokens: { words: perToken(ids), positions, types: perToken(types ?? graph.ints(0)) } };
}
