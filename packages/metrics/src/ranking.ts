// A row's classes rank by score, highest first, with ties to the lower index. A score of -Infinity is not listed.
// These loops run inside weight and bias searches, so they neither sort nor allocate per row.
import { MedalistError } from '@medalist/core';
import { countClasses } from './checks.ts';

function notANumber(row: number): MedalistError {
  return new MedalistError('input', `Row ${row + 1} has a score of NaN, which cannot be ranked.`);
}

/** Up to `k` classes of one row, best first. */
export function topLabels(rowScores: ArrayLike<number>, k: number): number[] {
  const scoreOf = (label: number) => rowScores[label] ?? NaN;
  const top: number[] = [];
  for (let label = 0; label < rowScores.length; label++) {
    const score = scoreOf(label);
    if (Number.isNaN(score)) throw new MedalistError('input', `Class ${label} has a score of NaN.`);
    if (score === -Infinity) continue;
    let place = top.length;
    while (place > 0 && score > scoreOf(top[place - 1] ?? label)) place--;
    if (place >= k) continue;
    top.splice(place, 0, label);
    if (top.length > k) top.pop();
  }
  return top;
}

/** The first class of a row, or -1 if it lists none. */
export function bestLabel(scores: ArrayLike<number>, row: number, classCount: number): number {
  const start = row * classCount;
  let best = -1;
  let bestScore = -Infinity;
  for (let label = 0; label < classCount; label++) {
    const score = scores[start + label] ?? NaN;
    if (score <= bestScore) continue;
    if (Number.isNaN(score)) throw notANumber(row);
    best = label;
    bestScore = score;
  }
  return best;
}

/** The mean over rows of 1 / rank of the row's label, or 0 where it is not among the first `k`. */
export function meanAveragePrecisionAt(k: number, labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  if (!Number.isInteger(k) || k < 1) throw new MedalistError('config', `MAP@k needs a k of 1 or more, not ${k}.`);
  const classCount = countClasses(labels, scores);
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    const start = row * classCount;
    const own = start + (labels[row] ?? 0);
    const ownScore = scores[own] ?? NaN;
    let rank = 1;
    for (let other = start; other < start + classCount; other++) {
      const score = scores[other] ?? NaN;
      if (Number.isNaN(score)) throw notANumber(row);
      rank += Number(other < own ? score >= ownScore : score > ownScore);
    }
    if (rank <= k && ownScore > -Infinity) total += 1 / rank;
  }
  return total / labels.length;
}

/** The share of rows whose label ranks first. */
export function accuracy(labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  return meanAveragePrecisionAt(1, labels, scores);
}
