// A tagger gives a class and, apart from it, whether a word begins an entity. Transformers' pipelines want BIO tags.
import { at } from '@medalist/core';
import { rowOf } from '@medalist/data';
import type { Dense, OnnxGraph, TokenValues } from '@medalist/models';
import { thresholdOf, type Thresholds } from '../tag/entities.ts';
import { type EntityTypes, OUTSIDE } from '../tag/types.ts';
import { TINY } from './calibration.ts';

export interface TagDecoding extends EntityTypes {
  thresholds: Thresholds;
}

/** Stands for a threshold of 0 or 1. */
const MAX_BIAS = 40;

/** Added to a logit, it moves a threshold to one half. */
const biasFor = (threshold: number) => Math.min(Math.max(Math.log((1 - threshold) / threshold), -MAX_BIAS), MAX_BIAS);

export const tagsOf = (types: readonly string[]) => [OUTSIDE, ...types.flatMap((type) => [`B-${type}`, `I-${type}`])];

/**
 * A linear layer with one logit for each class and each answer to "does it begin?". Its softmax is the product of our
 * two probabilities. That takes two labels for `O` too, which come first and after the tags.
 */
export function tagLayer({ weight, bias }: Dense, { types, unscoredTypes, thresholds }: TagDecoding) {
  const width = weight.length / bias.length;
  const begins = bias.length - 1;
  const sides = (index: number) => [0.5, -0.5].map((side) => ({ index, side }));
  const rows = [
    { index: 0, side: -0.5 },
    ...types.flatMap((_, type) => sides(1 + type)),
    { index: 0, side: 0.5 },
    ...unscoredTypes.flatMap((_, type) => sides(1 + types.length + type)),
  ];
  const biased = (index: number) => {
    const type = types[index - 1];
    return at(bias, index) + (type === undefined ? 0 : biasFor(thresholdOf(thresholds, type)));
  };
  const ofBegins = rowOf(weight, begins, width);
  const output = {
    weight: Float32Array.from(
      rows.flatMap(({ index, side }) => [
        ...rowOf(weight, index, width).map((value, column) => value + side * at(ofBegins, column)),
      ]),
    ),
    bias: Float32Array.from(
      rows,
      ({ index, side }) => biased(index) + side * (at(bias, begins) + biasFor(thresholds.begins)),
    ),
  };
  const tags = tagsOf(types);
  return { output, labels: rows.map((_, row) => tags[row] ?? OUTSIDE) };
}

/** `isText` and `continues` are bool [rows, length, 1], and `sameWord` is 0 or 1 for each pair of tokens. */
function wordMarks(graph: OnnxGraph, { ids, mask }: TokenValues, tables: Record<'continues' | 'isFrame', Uint8Array>) {
  const lookUp = (table: Uint8Array) => graph.op('Gather', [graph.ints(table), ids]);
  const asFlag = (x: string) => graph.cast(graph.unsqueeze(x, 2), 'bool');
  const isText = graph.op('Mul', [mask, graph.op('Sub', [graph.ints(1), lookUp(tables.isFrame)])]);
  const continues = graph.op('Mul', [lookUp(tables.continues), graph.op('Mul', [isText, shifted(graph, isText)])]);
  const words = graph.op('CumSum', [graph.op('Sub', [graph.ints(1), continues]), graph.ints(1)]);
  const isSameWord = graph.op('Equal', [graph.unsqueeze(words, 2), graph.unsqueeze(words, 1)]);
  return { isText: asFlag(isText), continues: asFlag(continues), sameWord: graph.cast(isSameWord, 'float32') };
}

/** Gives each token the value of the one before it, and the first its own. */
function shifted(graph: OnnxGraph, x: string): string {
  const parts = [1, -1].map((to) => graph.slice(x, { axis: 1, from: 0, to }));
  return graph.op('Concat', parts, { axis: 1 });
}

/**
 * `findCandidates` and `joinCandidates` as a graph. Every piece gets its word's mean `probabilities`, and `logits` over
 * `tagsOf(types)` whose largest is the run's tag.
 */
export function decodeInGraph(
  graph: OnnxGraph,
  { tokens, pieces }: { tokens: TokenValues; pieces: string },
  { types, unscoredTypes, thresholds, ...tables }: TagDecoding & Record<'continues' | 'isFrame', Uint8Array>,
) {
  const { isText, continues, sameWord } = wordMarks(graph, tokens, tables);
  const probabilities = graph.op('Div', [graph.op('MatMul', [sameWord, pieces]), graph.sum(sameWord, 2)]);
  const columns = (from: number, count: number) => graph.slice(probabilities, { axis: 2, from, to: from + count });
  const [scored, begins] = [columns(1, types.length), columns(1 + types.length + unscoredTypes.length, 1)];
  const others = unscoredTypes.length > 0 ? [graph.sum(columns(1 + types.length, unscoredTypes.length), 2)] : [];
  const outside = graph.op('Sum', [columns(0, 1), ...others]);

  // Only the likeliest type is held against its threshold, so all take that one's bias.
  const best = graph.op('ArgMax', [scored], { axis: 2 });
  const odds = graph.floats(types.map((type) => Math.exp(biasFor(thresholdOf(thresholds, type)))));
  const weights = graph.op('Mul', [scored, graph.op('Gather', [odds, best])]);
  const passes = graph.op('GreaterOrEqual', [graph.op('ReduceMax', [weights], { axes: [2] }), outside]);
  const found = graph.op('Where', [graph.op('And', [passes, isText]), best, graph.ints(-1)]);
  const followsOwnType = graph.op('Equal', [shifted(graph, found), graph.ints([...types.keys()])]);
  const mayJoin = graph.op('LessOrEqual', [graph.op('Min', [begins, 1]), thresholds.begins]);
  const isInner = graph.op('Or', [continues, graph.op('And', [followsOwnType, mayJoin])]);

  const sides = [graph.op('Where', [isInner, 0, weights]), graph.op('Where', [isInner, weights, 0])];
  const paired = graph.op(
    'Concat',
    sides.map((side) => graph.unsqueeze(side, 3)),
    { axis: 3 },
  );
  const tags = graph.op('Concat', [outside, graph.op('Reshape', [paired, graph.ints([0, 0, -1])])], { axis: 2 });
  return { probabilities, logits: graph.op('Log', [graph.op('Add', [tags, TINY])]) };
}
