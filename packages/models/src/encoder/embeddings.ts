import { dropout, type DropoutSource, gatherRows, type Tensor, tf, type Variable } from '@medalist/engine';
import { norm, type Norm, normOf } from '../layers/norm.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { addWeight, type Scope, within } from '../weights.ts';

export interface Embeddings {
  name: string;
  config: EncoderConfig;
  words: Variable;
  positions: Variable | undefined;
  types: Variable | undefined;
  norm: Norm;
}

/** One sequence. */
export interface TokenIds {
  ids: Int32Array;
  typeIds: ArrayLike<number>;
}

/** Rows of the three tables, each int32 [tokens]. */
export type TokenTensors = Record<'words' | 'positions' | 'types', Tensor>;

export function createEmbeddings(scope: Scope, config: EncoderConfig): Embeddings {
  const table = (name: string, rows: number) => addWeight(within(scope, name), 'matrix', [rows, config.hiddenWidth]);
  return {
    name: scope.name,
    config,
    words: table('words', config.vocabSize),
    positions: config.positions ? undefined : table('positions', config.positionOffset + config.maxTokens),
    types: config.typeCount > 0 ? table('types', config.typeCount) : undefined,
    norm: normOf(within(scope, 'norm'), config),
  };
}

/** Lays sequences end to end in a flat list of `tokenCount`, as a `Layout` expects them. */
export function tokenTensors(sequences: readonly TokenIds[], tokenCount: number, config: EncoderConfig): TokenTensors {
  const [words, positions, types] = [
    new Int32Array(tokenCount),
    new Int32Array(tokenCount),
    new Int32Array(tokenCount),
  ];
  let start = 0;
  for (const { ids, typeIds } of sequences) {
    words.set(ids, start);
    types.set(typeIds, start);
    for (let index = 0; index < ids.length; index++) positions[start++] = config.positionOffset + index;
  }
  const tensor = (values: Int32Array) => tf.tensor1d(values, 'int32');
  return { words: tensor(words), positions: tensor(positions), types: tensor(types) };
}

/** [tokens, width] */
export function embed(embeddings: Embeddings, tokens: TokenTensors, masks: DropoutSource): Tensor {
  const rows = (['words', 'positions', 'types'] as const).flatMap((name) => {
    const table = embeddings[name];
    return table ? gatherRows(table.value(), tokens[name]) : [];
  });
  return dropout(norm(embeddings.norm, tf.addN(rows)), masks(embeddings.name, embeddings.config.hiddenDropout));
}
