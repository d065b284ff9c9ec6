// From any number of rows to the few points that a chart can show.
import { at } from '@medalist/core';
import type { Confusion, ConfusionCell, Roc } from './page.ts';

/** At most `count` items at even distances, with the first and the last. */
export function spread<Item>(items: ArrayLike<Item>, count: number): Item[] {
  if (items.length <= count) return Array.from(items);
  return Array.from({ length: count }, (_, place) => at(items, Math.round((place * (items.length - 1)) / (count - 1))));
}

/** A curve moves this far, along both axes together, from one of its points to the next. */
const ROC_STEP = 1 / 200;

/** Tied scores make one point. */
export function rocPoints({ truth, scores }: Omit<Roc, 'kind'>): { x: number; y: number }[] {
  const sortedOf = (label: number) =>
    Float64Array.from(scores)
      .filter((_, row) => truth[row] === label)
      .sort();
  const [negatives, positives] = [sortedOf(0), sortedOf(1)];
  let last = { x: 0, y: 0 };
  const points = [last];
  for (let [negative, positive] = [negatives.length, positives.length]; negative + positive > 0;) {
    const score = Math.max(negatives[negative - 1] ?? -Infinity, positives[positive - 1] ?? -Infinity);
    const before = { x: 1 - negative / negatives.length, y: 1 - positive / positives.length };
    while (negative > 0 && !(at(negatives, negative - 1) < score)) negative--;
    while (positive > 0 && !(at(positives, positive - 1) < score)) positive--;
    const point = { x: 1 - negative / negatives.length, y: 1 - positive / positives.length };
    if (point.x + point.y - last.x - last.y < ROC_STEP && negative + positive > 0) continue;
    if (point.x + point.y - before.x - before.y >= ROC_STEP && before.x + before.y > last.x + last.y)
      points.push(before);
    points.push((last = point));
  }
  return points;
}

/** Counts pairs of a true and a predicted label, without a cell for each pair that could occur. */
export function countConfusions(labelCount: number) {
  const counts = new Map<number, number>();
  return {
    add(truth: number, predicted: number, count = 1): void {
      const key = truth * labelCount + predicted;
      counts.set(key, (counts.get(key) ?? 0) + count);
    },
    cells: (): ConfusionCell[] =>
      Array.from(counts, ([key, count]) => ({
        truth: Math.floor(key / labelCount),
        predicted: key % labelCount,
        count,
      })),
  };
}

export function rowTotals({ labels, cells }: Omit<Confusion, 'kind'>): number[] {
  const totals = labels.map(() => 0);
  for (const { truth, count } of cells) totals[truth] = at(totals, truth) + count;
  return totals;
}

/** The same matrix in at most `count` labels: the commonest in their order, and one for all the others. */
export function mergeRareLabels(matrix: Omit<Confusion, 'kind'>, count: number): Omit<Confusion, 'kind'> {
  const { labels, cells } = matrix;
  if (labels.length <= count) return matrix;
  const totals = rowTotals(matrix);
  const commonest = [...labels.keys()].sort((a, b) => at(totals, b) - at(totals, a)).slice(0, count - 1);
  const placeOf = new Map(commonest.sort((a, b) => a - b).map((label, place) => [label, place]));
  const merged = countConfusions(count);
  for (const cell of cells) {
    merged.add(placeOf.get(cell.truth) ?? count - 1, placeOf.get(cell.predicted) ?? count - 1, cell.count);
  }
  return { labels: [...commonest.map((label) => at(labels, label)), '(all others)'], cells: merged.cells() };
}

const BIN_COUNT = 36;

/** Bins of a round width. Whole numbers lie in the middle of theirs, or evenly many to a bin. */
export function binsOf(values: ArrayLike<number>): { start: number; end: number; count: number }[] {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  if (sorted.length === 0) return [];
  const [low, high] = [at(sorted, 0), at(sorted, sorted.length - 1)];
  const rough = (high - low) / BIN_COUNT || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const isWhole = sorted.every(Number.isInteger);
  const width = Math.max(isWhole ? 1 : 0, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const shift = isWhole && width === 1 ? 0.5 : 0;
  const counts = new Map<number, number>();
  for (const value of sorted) {
    const bin = Math.floor(value / width);
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  return Array.from(counts, ([bin, count]) => ({ start: bin * width - shift, end: (bin + 1) * width - shift, count }));
}
