// The search for thresholds on out-of-fold predictions.
import { at } from '@medalist/core';
import type { Entity } from '@medalist/data';
import { fBeta, type MatchCounts } from '@medalist/metrics';
import { documentsAt, rowsOfSplit, type TagDataset } from './dataset.ts';
import type { TagConfig, TagMetric } from './description.ts';
import { type Candidate, joinCandidates, type Thresholds } from './entities.ts';
import { matchAnswers, NO_MATCHES } from './scoring.ts';
import { scoredEntities } from './types.ts';

/** The thresholds that are tried, as distances in log-odds from the default. */
const SHIFTS = Array.from({ length: 21 }, (_, index) => index / 2 - 4);
/** At 1, neighbours of one type are always one entity. */
const BEGIN_THRESHOLDS = [0.5, 0.9, 1];

/**
 * What a move of so many log-odds must gain, in true words or entities found. One lucky word then moves a threshold
 * little, while hundreds move it freely.
 */
const costOf = (shift: number) => (Math.abs(shift) < 1 ? shift ** 2 / 2 : Math.abs(shift) - 1 / 2);

const shifted = (threshold: number, shift: number) => 1 / (1 + (1 / threshold - 1) * Math.exp(-shift));

/** No weaker word is in an entity at any threshold that is tried. */
export const floorOf = ({ shared }: Thresholds) => shifted(shared, at(SHIFTS, 0));

/**
 * With calibrated probabilities, F-beta is highest at a threshold of F / (1 + beta²) (Lipton et al. 2014). For a good
 * model that is near 0.5 under F1, and 0.04 under F5. Neighbours stay apart only if the training data has such.
 */
export function defaultThresholds(dataset: TagDataset, { beta }: TagMetric, { threshold }: TagConfig): Thresholds {
  const touches = (entity: Entity, index: number, all: Entity[]) =>
    all[index + 1]?.firstWord === entity.endWord && all[index + 1]?.type === entity.type;
  const hasNeighbours = documentsAt(dataset, rowsOfSplit(dataset, 'train')).some((document) =>
    scoredEntities(document, dataset.types).some(touches),
  );
  return { shared: threshold ?? 1 / (1 + beta ** 2), byType: {}, begins: hasNeighbours ? 0.5 : 1 };
}

export interface SearchCase {
  /** Its part in the cross-validation. */
  part: number;
  candidates: readonly Candidate[];
  truth: readonly Entity[];
  /** Applies the rules. */
  finish(entities: readonly Entity[]): readonly Entity[];
}

function addCounts(sum: MatchCounts, more: MatchCounts, sign = 1): MatchCounts {
  return {
    truePositives: sum.truePositives + sign * more.truePositives,
    falsePositives: sum.falsePositives + sign * more.falsePositives,
    falseNegatives: sum.falseNegatives + sign * more.falseNegatives,
  };
}

/** Gives each part's counts under some thresholds. Most documents decode alike under most, and are then judged once. */
function createCounter(cases: readonly SearchCase[], metric: TagMetric) {
  const judged = cases.map(() => new Map<string, MatchCounts>());
  const counted = new Map<string, Map<number, MatchCounts>>();
  return (thresholds: Thresholds): Map<number, MatchCounts> => {
    const known = counted.get(JSON.stringify(thresholds));
    if (known) return known;
    const byPart = new Map<number, MatchCounts>();
    cases.forEach((own, index) => {
      const entities = joinCandidates(own.candidates, thresholds);
      const key = entities.map(({ firstWord, endWord }) => `${firstWord}-${endWord}`).join();
      const counts =
        at(judged, index).get(key) ??
        addCounts(NO_MATCHES, matchAnswers(metric, [{ truth: own.truth, entities: own.finish(entities) }]));
      at(judged, index).set(key, counts);
      byPart.set(own.part, addCounts(byPart.get(own.part) ?? NO_MATCHES, counts));
    });
    counted.set(JSON.stringify(thresholds), byPart);
    return byPart;
  };
}

function bestOf(options: readonly number[], worth: (option: number) => number): number {
  const worths = options.map(worth);
  return at(options, worths.indexOf(Math.max(...worths)));
}

/**
 * Returns a search that leaves one part out, or none. All types move together from `start`, and then each on its own.
 * A word's type does not depend on the thresholds, so the types' effects are measured one by one and added up.
 */
export function createThresholdSearch(
  cases: readonly SearchCase[],
  { metric, types, start }: { metric: TagMetric; types: readonly string[]; start: Thresholds },
): (heldOut: number | null) => Thresholds {
  const countParts = createCounter(cases, metric);
  return (heldOut) => {
    const count = (thresholds: Thresholds) =>
      [...countParts(thresholds)].reduce(
        (sum, [part, own]) => (part === heldOut ? sum : addCounts(sum, own)),
        NO_MATCHES,
      );
    const worth = (counts: MatchCounts) =>
      fBeta(counts, metric.beta).f * (counts.truePositives + counts.falseNegatives);

    const begins = bestOf(
      BEGIN_THRESHOLDS,
      (option) => worth(count({ ...start, begins: option })) - (option === start.begins ? 0 : costOf(1)),
    );
    const base = count({ ...start, begins });
    const countAt = (shifts: readonly number[]) =>
      types.reduce((sum, type, index) => {
        const moved = count({ ...start, begins, byType: { [type]: shifted(start.shared, at(shifts, index)) } });
        return addCounts(addCounts(sum, moved), base, -1);
      }, base);
    const shared = bestOf(SHIFTS, (shift) => worth(countAt(types.map(() => shift))) - costOf(shift));
    const shifts = types.map(() => shared);
    for (const index of types.keys()) {
      shifts[index] = bestOf(SHIFTS, (shift) => worth(countAt(shifts.with(index, shift))) - costOf(shift - shared));
    }
    return {
      shared: shifted(start.shared, shared),
      byType: Object.fromEntries(types.map((type, index) => [type, shifted(start.shared, at(shifts, index))])),
      begins,
    };
  };
}
