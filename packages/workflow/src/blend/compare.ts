// Scores the members and the methods over the same rows.
import { at, MedalistError } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, takeRows } from '@medalist/data';
import {
  BLEND_METHOD_NAMES,
  type BlendMethodName,
  type BlendRows,
  blendTraits,
  crossValidateBlend,
} from '@medalist/ensemble';
import { takeTruth } from '../classify/dataset.ts';
import { meanScore, scoreTargets } from '../classify/scoring.ts';
import type { Screen } from '../cli/screen.ts';
import { type Basis, type Contribution, crossValidationFolds } from './rows.ts';

export interface Scored {
  name: string;
  /** Over all the rows together, as in `metrics.json`. */
  oof: number | null;
  folds: (number | null)[];
}

/** `methods.json`. */
export interface Comparison {
  rows: number;
  /** Whether the folds were made within the validation rows of a single one. */
  innerFolds: boolean;
  members: Scored[];
  methods: Scored[];
  leftOut: { name: BlendMethodName; reason: string }[];
  kept: BlendMethodName;
  /**
   * Each fold's score under the method that is best on the others; null where the method was named. These are not pooled:
   * methods differ in scale, which would cost a ranking metric what no one method loses.
   */
  choice: (Omit<Scored, 'oof'> & { methods: BlendMethodName[] }) | null;
}

export interface Contest {
  basis: Basis;
  members: readonly Contribution[];
  method: BlendMethodName | null;
  seed: number;
}

/** What the methods of each target are fitted on. */
export function blendRowsOf({ basis, members, seed }: Contest): BlendRows[] {
  return basis.targets.map((target, index) => ({
    ...{ target, seed, truth: takeTruth(target, basis.rows) },
    members: members.map(({ oof }) => at(oof, index)),
    score: (truth, outputs) => target.metric.score(truth, outputs),
  }));
}

/** The score of some outputs for the basis, over the places given. */
export function scoreAt(
  { targets, rows }: Basis,
  outputs: readonly Outputs[],
  places: readonly number[],
): number | null {
  const own = places.map((place) => at(rows, place));
  const truths = targets.map((target) => takeTruth(target, own));
  const taken = targets.map((target, index) => takeRows(at(outputs, index), places, outputWidth(target)));
  return meanScore(scoreTargets(targets, truths, taken));
}

/** Why a method cannot be used, if it cannot. `fitting` has the places that each fold's method is fitted on. */
function objectionTo(
  method: BlendMethodName,
  { basis, members }: Contest,
  fitting: readonly number[][],
): string | undefined {
  const { kinds, minLabelledRows } = blendTraits(method);
  const unsuited = basis.targets.find(({ kind }) => !kinds.includes(kind));
  if (unsuited) return `"${unsuited.name}" is a ${unsuited.kind} target`;
  const problem = members.map(({ foldProblem }) => foldProblem).find(Boolean);
  if (problem && minLabelledRows > 0) {
    return `${problem}, so labels would leak into a fitted method (to use one, train all with the same folds and seed)`;
  }
  const scarce = basis.targets.find((target) =>
    fitting.some(
      (places) =>
        places.filter((place) => hasLabel(target, target.truth, at(basis.rows, place))).length < minLabelledRows,
    ),
  );
  return scarce && `"${scarce.name}" has fewer than ${minLabelledRows} labelled rows to fit on`;
}

/** The first of the highest. */
function bestOf<Item>(items: readonly Item[], scoreOf: (item: Item) => number | null): Item {
  const scores = items.map((item) => scoreOf(item) ?? -Infinity);
  return at(items, scores.indexOf(Math.max(...scores)));
}

/** The table, and the cross-validated outputs of the method that is kept. */
export async function compareMethods(contest: Contest, screen: Screen): Promise<{ table: Comparison; oof: Outputs[] }> {
  const { basis, members, method, seed } = contest;
  const { foldOfRow, inner } = crossValidationFolds(basis, seed);
  const all = [...foldOfRow.keys()];
  const folds = [...new Set(foldOfRow)].sort((a, b) => a - b);
  const heldOut = folds.map((fold) => all.filter((place) => foldOfRow[place] === fold));
  const fitting = folds.map((fold) => all.filter((place) => foldOfRow[place] !== fold));
  const scored = (name: string, outputs: readonly Outputs[]): Scored => ({
    name,
    oof: scoreAt(basis, outputs, all),
    folds: heldOut.map((places) => scoreAt(basis, outputs, places)),
  });

  const leftOut = BLEND_METHOD_NAMES.flatMap((name) => {
    const reason = objectionTo(name, contest, fitting);
    return reason === undefined ? [] : [{ name, reason }];
  });
  const usable = BLEND_METHOD_NAMES.filter((name) => leftOut.every((other) => other.name !== name));
  const refused = leftOut.find(({ name }) => name === method);
  if (refused) {
    throw new MedalistError(
      'config',
      `Cannot use --method ${refused.name}: ${refused.reason}. Choose from ${usable.join(', ')}.`,
    );
  }

  const blendRows = blendRowsOf(contest);
  const results: { name: BlendMethodName; outputs: Outputs[]; scores: Scored }[] = [];
  for (const name of usable) {
    screen.progress('Comparing methods', results.length / usable.length, name);
    const outputs = [];
    for (const rows of blendRows) outputs.push(await crossValidateBlend(name, rows, foldOfRow));
    results.push({ name, outputs, scores: scored(name, outputs) });
  }

  function scoreChoice(): Comparison['choice'] {
    const chosen = fitting.map((places) => bestOf(results, ({ outputs }) => scoreAt(basis, outputs, places)));
    const scores = chosen.map((result, fold) => at(result.scores.folds, fold));
    return { name: 'best on the other folds', folds: scores, methods: chosen.map(({ name }) => name) };
  }

  const kept = results.find(({ name }) => name === method) ?? bestOf(results, ({ scores }) => scores.oof);
  return {
    oof: kept.outputs,
    table: {
      rows: all.length,
      innerFolds: inner,
      members: members.map(({ name, oof }) => scored(name, oof)),
      methods: results.map(({ scores }) => scores),
      leftOut,
      kept: kept.name,
      choice: method === null ? scoreChoice() : null,
    },
  };
}
