// A tokenizer's `cover` for single texts, inside the graph, so that a long text needs nothing of whoever serves it.
import { at } from '@medalist/core';
import type { OnnxGraph, TokenValues } from '@medalist/models';
import type { Tokenizer } from '@medalist/tokenize';

export type WindowPlan = ReturnType<typeof planWindows>;

/** Read off what the tokenizer does with a long text. */
export function planWindows(
  tokenizer: Tokenizer,
  { maxTokens, maxWindows }: Record<'maxTokens' | 'maxWindows', number>,
) {
  const { windows } = tokenizer.cover([Array<number>(maxTokens).fill(0)], { maxTokens, maxWindows: 2 });
  const { ids, sides } = at(windows, 0);
  const { position: before, to: room } = at(sides, 0);
  const step = windows[1]?.sides[0]?.from ?? room;
  const after = ids.slice(before + room);
  return { before, after, room, step, maxWindows, longest: maxTokens + (maxWindows - 1) * step };
}

/**
 * The windows of all rows, and the way back. Each window gets its closing tokens here, which also mends a row that
 * @xenova/transformers has truncated: it cuts them off.
 */
export function cutWindows(graph: OnnxGraph, { ids, mask }: TokenValues, plan: WindowPlan) {
  const { before, after, room, step, maxWindows } = plan;
  const int = (value: number) => graph.ints(value);
  const binary = (type: string) => (a: string, b: string) => graph.op(type, [a, b]);
  const [add, sub, mul, less, min] = [binary('Add'), binary('Sub'), binary('Mul'), binary('Less'), binary('Min')];
  const gather = binary('Gather');

  const lengths = sub(graph.sum(mask, 1), int(before + after.length)); // [rows, 1]
  const coveredBefore = Array.from({ length: maxWindows }, (_, index) =>
    index === 0 ? -1 : (index - 1) * step + room,
  );
  const found = graph.op('NonZero', [less(graph.ints(coveredBefore), lengths)]);
  const rowOfWindow = gather(found, int(0));
  const from = graph.unsqueeze(mul(gather(found, int(1)), int(step)), 1); // [windows, 1]

  const width = graph.size(ids, 1);
  const places = graph.range(min(width, int(before + room + after.length)));
  const sources = graph.op('Where', [less(places, int(before)), places, min(add(from, places), sub(width, int(1)))]);
  const taken = graph.op('GatherElements', [gather(ids, rowOfWindow), sources], { axis: 1 });
  const pastText = sub(sub(places, int(before)), min(sub(gather(lengths, rowOfWindow), from), int(room)));
  const closing = gather(graph.ints([...after, 0]), graph.op('Clip', [pastText, int(0), int(after.length)]));
  const tokens: TokenValues = {
    ids: graph.op('Where', [less(pastText, int(0)), taken, closing]),
    mask: graph.cast(less(pastText, int(after.length)), 'int64'),
    types: undefined,
  };

  const rows = graph.unsqueeze(graph.range(graph.size(ids, 0)), 1);
  const isOwn = graph.cast(graph.op('Equal', [rows, rowOfWindow]), 'float32');
  return {
    tokens,
    toWindows: (perRow: string) => gather(perRow, rowOfWindow),
    meanByRow: (perWindow: string) => graph.op('Div', [graph.op('MatMul', [isOwn, perWindow]), graph.sum(isOwn, 1)]),
  };
}
