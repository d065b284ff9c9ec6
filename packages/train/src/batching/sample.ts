import { at, type Random, shuffled } from '@medalist/core';

/**
 * As many rows as are given, each expected in proportion to its weight. The draws are evenly spaced over the weights
 * (systematic sampling), so a row that is expected 2.3 times comes twice or three times.
 */
export function sampleRows(rows: readonly number[], weightOf: (row: number) => number, random: Random): number[] {
  const order = shuffled(rows, random);
  const spacing = order.reduce((sum, row) => sum + weightOf(row), 0) / order.length;
  const start = random();
  let [place, covered] = [-1, 0];
  return order.map((_, draw) => {
    while (covered <= (start + draw) * spacing && place < order.length - 1) covered += weightOf(at(order, ++place));
    return at(order, place);
  });
}
