import { at, MedalistError } from '@medalist/core';

/**
 * The area under the ROC curve: the chance that a positive row (label 1) scores above a negative one (label 0), with a
 * tie counting half.
 */
export function rocAuc(labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  if (labels.length !== scores.length) {
    throw new MedalistError(
      'input',
      `ROC AUC got ${labels.length} labels and ${scores.length} scores. Give one score for each label.`,
    );
  }
  const negatives: number[] = [];
  const positives: number[] = [];
  for (let row = 0; row < labels.length; row++) {
    const [label, score] = [at(labels, row), at(scores, row)];
    if (label !== 0 && label !== 1) {
      throw new MedalistError('input', `ROC AUC needs labels 0 and 1, but row ${row + 1} has ${label}.`);
    }
    if (!Number.isFinite(score)) {
      throw new MedalistError('input', `ROC AUC needs finite scores, but row ${row + 1} has ${score}.`);
    }
    (label === 1 ? positives : negatives).push(score);
  }
  if (positives.length === 0 || negatives.length === 0) {
    throw new MedalistError(
      'input',
      `ROC AUC is undefined for ${positives.length} positive and ${negatives.length} negative rows. ` +
        'Score rows of both classes.',
    );
  }

  const sortedNegatives = Float64Array.from(negatives).sort();
  let below = 0;
  let belowOrTied = 0;
  let wins = 0;
  for (const score of Float64Array.from(positives).sort()) {
    while ((sortedNegatives[below] ?? Infinity) < score) below++;
    while ((sortedNegatives[belowOrTied] ?? Infinity) <= score) belowOrTied++;
    wins += (below + belowOrTied) / 2;
  }
  return wins / (positives.length * negatives.length);
}
