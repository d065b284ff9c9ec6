// Stochastic dual coordinate ascent (Shalev-Shwartz and Zhang, 2013). It needs a few dozen passes over the rows and one
// copy of the weights, where L-BFGS needs a hundred passes and twenty copies.
import { at, MedalistError, type Random, shuffled } from '@medalist/core';
import type { Target } from '@medalist/data';
import { LINKS } from './links.ts';
import type { Work } from './paced.ts';
import type { SparseRow } from './vocabulary.ts';

/** Minimise `|weights|^2 / 2 + cost * (sum of the rows' losses)`. The intercepts bear no penalty. */
export interface Problem {
  kind: Target['kind'];
  rows: readonly SparseRow[];
  featureCount: number;
  width: number;
  /** The right outputs, `width` per row. A regression's should have a spread near 1. The solver overwrites them. */
  wanted: Float32Array;
  cost: number;
  /** The mean error of an output at which to stop. */
  tolerance: number;
  random: Random;
}

export interface Linear {
  /** [feature, output] */
  weights: Float32Array;
  intercepts: Float32Array;
}

const MAX_PASSES = 5000;
/** The intercepts are the weights of a constant feature with this square. */
const INTERCEPT_SQUARE = 1;
/** A change below this share of the tolerance is put off until it has grown. Most outputs of most rows are settled. */
const NEGLIGIBLE_SHARE = 0.2;

/** Writes a row's scores. */
export function score({ weights, intercepts }: Linear, { columns, values }: SparseRow, scores: Float64Array): void {
  const width = intercepts.length;
  scores.set(intercepts);
  let entry = 0;
  // Four features at a time share the reading and writing of each score.
  for (; entry + 4 <= columns.length; entry += 4) {
    const start0 = (columns[entry] ?? 0) * width;
    const start1 = (columns[entry + 1] ?? 0) * width;
    const start2 = (columns[entry + 2] ?? 0) * width;
    const start3 = (columns[entry + 3] ?? 0) * width;
    const value0 = values[entry] ?? 0;
    const value1 = values[entry + 1] ?? 0;
    const value2 = values[entry + 2] ?? 0;
    const value3 = values[entry + 3] ?? 0;
    for (let output = 0; output < width; output++) {
      scores[output] =
        (scores[output] ?? 0) +
        (value0 * (weights[start0 + output] ?? 0) + value1 * (weights[start1 + output] ?? 0)) +
        (value2 * (weights[start2 + output] ?? 0) + value3 * (weights[start3 + output] ?? 0));
    }
  }
  for (; entry < columns.length; entry++) {
    const start = (columns[entry] ?? 0) * width;
    const value = values[entry] ?? 0;
    for (let output = 0; output < width; output++) {
      scores[output] = (scores[output] ?? 0) + value * (weights[start + output] ?? 0);
    }
  }
}

/**
 * The dual variables are each row's supposed outputs, and `weights = cost * sum(features * (wanted - supposed))`. At the
 * optimum they are the model's own outputs.
 */
class Ascent {
  readonly linear: Linear;
  readonly #problem: Problem;
  readonly #stiffnessOfRow: Float64Array;
  /** `cost * sum(wanted - supposed)`, which is 0 at the optimum. */
  readonly #imbalance: Float64Array;
  readonly #scores: Float64Array;
  readonly #outputs: Float64Array;
  readonly #amounts: Float64Array;

  constructor(problem: Problem) {
    const { rows, featureCount, width, cost } = problem;
    this.linear = { weights: new Float32Array(featureCount * width), intercepts: new Float32Array(width) };
    this.#problem = problem;
    this.#stiffnessOfRow = Float64Array.from(
      rows,
      ({ values }) => cost * values.reduce((sum, value) => sum + value * value, INTERCEPT_SQUARE),
    );
    this.#imbalance = new Float64Array(width);
    this.#scores = new Float64Array(width);
    this.#outputs = new Float64Array(width);
    this.#amounts = new Float64Array(width);
  }

  /** Takes the best step for one row. Returns a bound on how far its supposed outputs were from the model's. */
  visit(row: number): number {
    const { kind, rows, width, wanted: supposed, cost, tolerance } = this.#problem;
    const [scores, outputs] = [this.#scores, this.#outputs];
    const features = at(rows, row);
    const stiffness = this.#stiffnessOfRow[row] ?? 0;
    score(this.linear, features, scores);
    for (let output = 0; output < width; output++) {
      const before = supposed[row * width + output] ?? 0;
      outputs[output] = before;
      scores[output] = (scores[output] ?? 0) + stiffness * before;
    }
    LINKS[kind].solve(scores, stiffness, outputs);
    let largestError = 0;
    const changed: number[] = [];
    for (let output = 0; output < width; output++) {
      const after = Math.fround(outputs[output] ?? 0);
      const change = (supposed[row * width + output] ?? 0) - after;
      const error = Math.abs(change) * (1 + stiffness);
      if (error < tolerance * NEGLIGIBLE_SHARE) continue;
      supposed[row * width + output] = after;
      this.#amounts[output] = cost * change;
      changed.push(output);
      largestError = Math.max(largestError, error);
    }
    if (changed.length > 0) this.#add(features, changed);
    return largestError;
  }

  /** Adds the features, times each changed output's amount, to that output's weights. */
  #add({ columns, values }: SparseRow, changed: readonly number[]): void {
    const { weights, intercepts } = this.linear;
    const amounts = this.#amounts;
    const width = intercepts.length;
    const [entryCount, changedCount] = [columns.length, changed.length];
    // Two features at a time. An odd one is paired with itself, at no weight.
    for (let entry = 0; entry < entryCount; entry += 2) {
      const isPair = entry + 1 < entryCount;
      const start0 = (columns[entry] ?? 0) * width;
      const start1 = isPair ? (columns[entry + 1] ?? 0) * width : start0;
      const value0 = values[entry] ?? 0;
      const value1 = isPair ? (values[entry + 1] ?? 0) : 0;
      for (let place = 0; place < changedCount; place++) {
        const output = changed[place] ?? 0;
        const amount = amounts[output] ?? 0;
        weights[start0 + output] = (weights[start0 + output] ?? 0) + amount * value0;
        weights[start1 + output] = (weights[start1 + output] ?? 0) + amount * value1;
      }
    }
    for (const output of changed) {
      const amount = amounts[output] ?? 0;
      intercepts[output] = (intercepts[output] ?? 0) + amount * INTERCEPT_SQUARE;
      this.#imbalance[output] = (this.#imbalance[output] ?? 0) + amount;
    }
  }

  /** Centres the intercepts' penalty on their present values (the method of multipliers), so that it fades away. */
  freeIntercepts(): void {
    const { intercepts } = this.linear;
    intercepts.set(intercepts.map((value, output) => value + at(this.#imbalance, output) * INTERCEPT_SQUARE));
  }
}

export function* solve(problem: Problem): Work<Linear> {
  const { rows, tolerance, random } = problem;
  const ascent = new Ascent(problem);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let totalError = 0;
    for (const row of shuffled(rows.keys(), random)) {
      totalError += ascent.visit(row);
      yield;
    }
    if (totalError <= tolerance * rows.length) return ascent.linear;
    ascent.freeIntercepts();
  }
  throw new MedalistError(
    'training',
    `The TF-IDF model did not settle in ${MAX_PASSES} passes over the rows. Lower tfidfC, or raise tfidfAlpha.`,
  );
}
