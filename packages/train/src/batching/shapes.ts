import { at } from '@medalist/core';
import type { LayoutShape } from '@medalist/models';

/** Each row's token count, for each encoder input. */
export type Lengths = readonly ArrayLike<number>[];

/** Rows that go through the model together, and the shape that holds each input. */
export interface Batch {
  rows: readonly number[];
  shapes: readonly LayoutShape[];
}

// Costs in units of one query-key pair, from profiles of a 384-wide encoder on a CPU. Only their order of size matters.
const TOKEN_COST = 1200;
const SLOT_COST = 32;
const GROUP_COST = 20_000;
/** Recording and compiling one more shape. */
const RECORDING_COST = 8e6;

const roundUp = (value: number, multiple: number) => Math.ceil(value / multiple) * multiple;
const rowCost = (length: number) => length * (length + SLOT_COST);

/** Cuts lengths, longest first, into the groups that cost least to attend over. */
export function groupLengths(lengths: readonly number[]): LayoutShape['groups'] {
  const padded = lengths.map((length) => roundUp(Math.max(length, 1), 8));
  const starts = [...padded.keys()].filter((row) => padded[row] !== padded[row - 1]);
  const best = new Map([[padded.length, { cost: 0, groups: [] as LayoutShape['groups'] }]]);
  for (const start of starts.reverse()) {
    const length = at(padded, start);
    const options = [...best].map(([end, rest]) => ({
      cost: GROUP_COST + (end - start) * rowCost(length) + rest.cost,
      groups: [{ rowCount: end - start, length }, ...rest.groups],
    }));
    best.set(
      start,
      options.reduce((a, b) => (b.cost < a.cost ? b : a)),
    );
  }
  return best.get(0)?.groups ?? [];
}

/** For each input, the room that some batches need: their most tokens, and their longest nth-longest row. */
type Envelope = { tokens: number; lengths: number[] }[];

function envelopeOf(rows: readonly number[], lengths: Lengths): Envelope {
  return lengths.map((input) => {
    const sorted = rows.map((row) => at(input, row)).sort((a, b) => b - a);
    return { tokens: sorted.reduce((sum, length) => sum + length, 0), lengths: sorted };
  });
}

function merge(first: Envelope, second: Envelope): Envelope {
  return first.map((a, input) => {
    const b = at(second, input);
    const [longer, shorter] = a.lengths.length > b.lengths.length ? [a, b] : [b, a];
    return {
      tokens: Math.max(a.tokens, b.tokens),
      lengths: longer.lengths.map((length, row) => Math.max(length, shorter.lengths[row] ?? 0)),
    };
  });
}

function costOf(envelope: Envelope): number {
  return envelope.reduce(
    (cost, { tokens, lengths }) => lengths.reduce((sum, length) => sum + rowCost(length), cost + tokens * TOKEN_COST),
    0,
  );
}

/** The cost of running the first 1, 2, ... of these batches in one shape. */
function runningCosts(envelopes: readonly Envelope[]): number[] {
  let joint = at(envelopes, 0);
  return envelopes.map((envelope, index) => (index + 1) * costOf((joint = merge(joint, envelope))));
}

/** Splits batches, sorted by cost, for as long as the padding saved pays for another recording. */
function splitByShape<Item extends { envelope: Envelope }>(items: Item[], recordingCost: number): Item[][] {
  const envelopes = items.map(({ envelope }) => envelope);
  const before = runningCosts(envelopes);
  const after = runningCosts(envelopes.toReversed()).reverse();
  let best = { cut: 0, cost: at(after, 0) - recordingCost };
  for (let cut = 1; cut < items.length; cut++) {
    const cost = at(before, cut - 1) + at(after, cut);
    if (cost < best.cost) best = { cut, cost };
  }
  if (best.cut === 0) return [items];
  return [items.slice(0, best.cut), items.slice(best.cut)].flatMap((part) => splitByShape(part, recordingCost));
}

/** However long the run, a shape must save this share of its work: each one also holds memory. */
const MIN_SAVING = 0.005;

/** Gives every list of rows a shape that holds it, using few shapes. */
export function assignShapes(batches: readonly (readonly number[])[], lengths: Lengths): Batch[] {
  if (batches.length === 0) return [];
  const items = batches.map((rows) => {
    const envelope = envelopeOf(rows, lengths);
    return { envelope, cost: costOf(envelope), batch: { rows, shapes: [] as LayoutShape[] } };
  });
  const recordingCost = Math.max(RECORDING_COST, MIN_SAVING * items.reduce((sum, { cost }) => sum + cost, 0));
  for (const part of splitByShape(
    items.toSorted((a, b) => a.cost - b.cost),
    recordingCost,
  )) {
    const shapes = part
      .map(({ envelope }) => envelope)
      .reduce(merge)
      .map((room) => ({ tokenCount: roundUp(room.tokens + 1, 8), groups: groupLengths(room.lengths) }));
    for (const { batch } of part) batch.shapes = shapes;
  }
  return items.map(({ batch }) => batch);
}

/** Up to the next number that has only so many binary digits before its zeros. */
const roundUpToDigits = (value: number, digits: number) =>
  roundUp(value, 2 ** Math.max(0, Math.floor(Math.log2(value)) + 1 - digits));

/** A slightly larger shape from a small set, so that the parts of a long file share their compiled ops, which are never freed. */
export function coarsen({ tokenCount, groups }: LayoutShape): LayoutShape {
  return {
    tokenCount: roundUpToDigits(tokenCount, 7),
    groups: groups.map(({ rowCount, length }) => ({ rowCount: roundUpToDigits(rowCount, 4), length })),
  };
}
