// Ranks are taken among the stored out-of-fold values, never among the rows at hand, so a row blends the same alone.
import { at } from '@medalist/core';
import { outputWidth } from '@medalist/data';
import { z } from 'zod';
import { columnOf, countBelow } from './arithmetic.ts';
import { EVERY_KIND, type Method } from './method.ts';

const QUANTILE_COUNT = 201;

/** Interpolates between neighbours. */
function valueAt(sorted: ArrayLike<number>, place: number): number {
  const below = Math.floor(place);
  const low = sorted[below] ?? NaN;
  return low + (place - below) * ((sorted[below + 1] ?? low) - low);
}

/** The reverse of `valueAt`. A value that repeats has the middle of its places. */
function placeOf(sorted: ArrayLike<number>, value: number): number {
  const below = countBelow(sorted, value);
  if (sorted[below] === value) return (below + countBelow(sorted, value, true) - 1) / 2;
  if (below === 0 || below === sorted.length) return Math.max(below - 1, 0);
  const low = sorted[below - 1] ?? NaN;
  return below - 1 + (value - low) / ((sorted[below] ?? NaN) - low);
}

/** Each value's rank among them all, between 0 and 1. Equal values have equal ranks. */
export function rankShares(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  return values.map((value) => (placeOf(sorted, value) + 0.5) / sorted.length);
}

function quantilesOf(values: Float32Array): number[] {
  const sorted = values.sort();
  const count = Math.max(Math.min(QUANTILE_COUNT, sorted.length), 2);
  return Array.from({ length: count }, (_, index) => valueAt(sorted, (index * (sorted.length - 1)) / (count - 1)));
}

/** By column, then by member. */
const state = z.object({ quantiles: z.array(z.array(z.array(z.number()).min(2))) });

export const rankMean: Method<z.infer<typeof state>> = {
  kinds: EVERY_KIND,
  minLabelledRows: 0,
  state,
  fit({ target, members }) {
    const width = outputWidth(target);
    const ofColumn = (column: number) => members.map((member) => quantilesOf(columnOf(member, column, width)));
    return { quantiles: Array.from({ length: width }, (_, column) => ofColumn(column)) };
  },
  apply({ quantiles }, { members }) {
    const width = quantiles.length;
    const blended = new Float32Array(at(members, 0).length);
    quantiles.forEach((ofMembers, column) => {
      const own = ofMembers.map((values) => Float64Array.from(values));
      // The mean rank goes back through the members' mean quantiles. That keeps its order and makes it a probability.
      const shared = at(own, 0).map((_, place) => own.reduce((sum, values) => sum + at(values, place), 0) / own.length);
      for (let index = column; index < blended.length; index += width) {
        let places = 0;
        for (let member = 0; member < own.length; member++) {
          places += placeOf(own[member] ?? shared, members[member]?.[index] ?? NaN);
        }
        blended[index] = valueAt(shared, places / own.length);
      }
    });
    return blended;
  },
};
