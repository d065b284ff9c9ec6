// Searches the long and short thresholds. No question is scored under thresholds that were searched on it.
import { at } from '@medalist/core';
import type { Question } from '@medalist/data';
import { type Credit, pooledCredit } from '@medalist/metrics';
import { choose, NO_THRESHOLDS, type Thresholds } from './answers.ts';
import { groupsOf, type SpanIndex } from './dataset.ts';
import { type Part, PARTS, type SpanConfig, type SpanMetric } from './description.ts';
import type { Guesses } from './guesses.ts';
import { judge, scoreVerdicts, type SpanScores, type Verdicts } from './scoring.ts';

const SHARE_COUNT = 5;

/** All that the search needs of a question: its scores, and the verdicts on giving and on withholding its answers. */
export interface Case {
  scores: Thresholds;
  given: Verdicts;
  withheld: Verdicts;
}

export function toCase(question: Question, guesses: Guesses, metric: SpanMetric): Case {
  const answer = choose(guesses, NO_THRESHOLDS);
  return {
    scores: { long: answer.longScore, short: answer.shortScore },
    given: judge(question, answer, metric),
    withheld: judge(question, { long: null, short: null }, metric),
  };
}

export function verdictsUnder({ scores, given, withheld }: Case, thresholds: Thresholds): Verdicts {
  const verdictOf = (part: Part) => (scores[part] > thresholds[part] ? given : withheld)[part];
  return { long: verdictOf('long'), short: verdictOf('short') };
}

/** The threshold that gives most credit when each unit of weight costs `price`: midway between two scores, or 0 or 1. */
function bestThreshold(descending: readonly Case[], part: Part, price: number): number {
  const worth = ({ credit, weight }: Credit) => credit - price * weight;
  let [best, gain] = [{ threshold: 1, gain: 0 }, 0];
  descending.forEach(({ scores, given, withheld }, place) => {
    gain += worth(given[part]) - worth(withheld[part]);
    const next = descending[place + 1]?.scores[part];
    if (next === scores[part] || gain < best.gain) return;
    best = { threshold: next === undefined ? 0 : (scores[part] + next) / 2, gain };
  });
  return best.threshold;
}

/**
 * The best pair. A score is a ratio of sums, so at a fixed price the two are independent, and raising the price to the
 * score reached ends at the maximum (Dinkelbach 1967). One that no case bears on stays at its `start`.
 */
export function searchThresholds(cases: readonly Case[], start: Thresholds): Thresholds {
  const ranked = (part: Part) =>
    cases.filter(({ scores }) => scores[part] > 0).sort((a, b) => b.scores[part] - a.scores[part]);
  const sorted = { long: ranked('long'), short: ranked('short') };
  const scoreOf = (thresholds: Thresholds) =>
    pooledCredit(cases.flatMap((own) => Object.values(verdictsUnder(own, thresholds))));
  for (let price = scoreOf(start); ;) {
    const found = { ...start };
    for (const part of PARTS) if (sorted[part].length > 0) found[part] = bestThreshold(sorted[part], part, price);
    const score = scoreOf(found);
    if (score <= price) return found;
    price = score;
  }
}

/** Each row's share in a cross-validation. A document's rows have the same one. Even one fold has several. */
export function sharesOf({ rows }: SpanIndex, some: readonly number[]): number[] {
  const groups = groupsOf(some.map((row) => at(rows, row)));
  const shareOf = new Map(Array.from(new Set(groups), (group, place) => [group, place % SHARE_COUNT]));
  return groups.map((group) => shareOf.get(group) ?? 0);
}

export interface FittedThresholds extends SpanScores {
  /** For new questions. */
  thresholds: Thresholds;
  /** For each case, those searched without its share. The scores are theirs. */
  heldOut: Thresholds[];
  /** Without any true answer, micro F1 is 0 whatever the model. */
  isScorable: boolean;
}

export function fitThresholds(
  cases: readonly Case[],
  { shares, config, metric }: { shares: readonly number[]; config: SpanConfig; metric: SpanMetric },
): FittedThresholds {
  const start = { long: config.longThreshold, short: config.shortThreshold };
  const without = (share: number | null) =>
    config.searchThresholds
      ? searchThresholds(
          cases.filter((_, place) => shares[place] !== share),
          start,
        )
      : start;
  const byShare = [...new Set(shares)].map(without);
  const heldOut = shares.map((share) => at(byShare, share));
  const verdicts = cases.map((own, place) => verdictsUnder(own, at(heldOut, place)));
  return {
    ...{ ...scoreVerdicts(verdicts, metric), thresholds: without(null), heldOut },
    isScorable: cases.some(({ withheld }) => withheld.long.weight + withheld.short.weight > 0),
  };
}
