// Attention over padded rows of any length, without the engine's shortcuts.
import { at } from '@medalist/core';
import { HIDDEN } from '@medalist/engine';
import { bucketOf, distancesUpTo } from '../layers/positions.ts';
import type { StandIns } from '../layers/stand-ins.ts';
import type { Positions } from '../pretrained/config.ts';
import type { Padded } from './padded.ts';

/** The distance beyond which DeBERTa's buckets no longer change. */
function reachOf(positions: Positions<'bucketed'>, maxTokens: number): number {
  const isLast = (distance: number) => bucketOf(distance, positions) === bucketOf(distance * Infinity, positions);
  let reach = 1;
  while (reach < maxTokens && !(isLast(reach) && isLast(-reach))) reach++;
  return reach;
}

export function attentionStandIn({ to, config, rows, length, places, keyBias }: Padded): StandIns['attend'] {
  const { graph } = to;
  const { hiddenWidth: width, headCount: heads, positions } = config;
  const headWidth = width / heads;
  const [queryPlaces, keyPlaces] = [graph.unsqueeze(places, 1), graph.unsqueeze(places, 0)];
  const distances = graph.op('Sub', [keyPlaces, queryPlaces]); // [queries, keys]
  const transposed = (x: string, ...perm: number[]) => graph.op('Transpose', [x], { perm });

  /** Each pair's row of a table for the distances from -reach to reach. */
  const byDistance = (table: string, reach: number) => {
    const clipped = graph.op('Clip', [distances, graph.ints(-reach), graph.ints(reach)]);
    return graph.op('Gather', [table, graph.op('Add', [clipped, graph.ints(reach)])]);
  };

  const bucketed = positions?.kind === 'bucketed' ? positions : undefined;
  const reach = bucketed ? reachOf(bucketed, config.maxTokens) : 0;
  const buckets =
    bucketed && byDistance(graph.ints(distancesUpTo(reach).map((far) => bucketOf(-far, bucketed))), reach);

  /** DeBERTa's term: each token times every bucket's vector, and of those products the one for each pair. */
  function byBucket(tokens: string, table: string, ownPlaces: string): string {
    const count = 2 * (bucketed?.bucketCount ?? 0);
    const products = graph.op('MatMul', [tokens, transposed(to.reshape(table, [count, heads, headWidth]), 1, 2, 0)]);
    const index = graph.op('Add', [graph.op('Mul', [ownPlaces, graph.ints(count)]), buckets ?? '']);
    return graph.op('Gather', [to.reshape(products, [rows, heads, length * count]), index], { axis: 2 });
  }

  return (qkv, { tables, radius }) => {
    const parts = graph
      .split(to.value(qkv), [width, width, width], 1)
      .map((part) => transposed(to.reshape(part, [rows, length, heads, headWidth]), 0, 2, 1, 3));
    const scale = 1 / Math.sqrt(headWidth * (tables?.queries ? 3 : 1));
    const [query, key, value] = [at(parts, 0), at(parts, 1), at(parts, 2)];
    const vectors = tables?.values && byDistance(to.value(tables.values), (at(tables.values.shape, 0) - 1) / 2);

    const terms = [graph.op('MatMul', [query, transposed(key, 0, 1, 3, 2)])];
    if (vectors) terms.push(graph.op('Einsum', [query, vectors], { equation: 'rhqd,qkd->rhqk' }));
    if (tables?.queries) {
      terms.push(
        byBucket(query, to.value(tables.keys), queryPlaces),
        byBucket(key, to.value(tables.queries), keyPlaces),
      );
    }
    const scores = graph.op('Mul', [terms.reduce((sum, term) => graph.op('Add', [sum, term])), scale]);
    const isFar = radius !== undefined && graph.op('Greater', [graph.op('Abs', [distances]), graph.ints(radius)]);
    const bias = isFar ? graph.op('Where', [isFar, HIDDEN, keyBias]) : keyBias;
    const weights = graph.op('Softmax', [graph.op('Add', [scores, bias])], { axis: -1 });

    const mixed = graph.op('MatMul', [weights, value]);
    const placed = vectors && graph.op('Einsum', [weights, vectors], { equation: 'rhqk,qkd->rhqd' });
    const context = placed ? graph.op('Add', [mixed, placed]) : mixed;
    const shape = [rows * length, width];
    return to.tensor(to.reshape(transposed(context, 0, 2, 1, 3), shape), shape);
  };
}
