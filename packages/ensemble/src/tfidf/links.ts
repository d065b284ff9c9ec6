import type { Target } from '@medalist/data';

/** How a linear model's scores become outputs. */
interface Link {
  /** Turns scores into outputs, in place. */
  apply: (scores: Float64Array) => void;
  /**
   * Solves `outputs = apply(scores - stiffness * outputs)`, the best step for one row of the dual problem. `outputs`
   * comes in as a first guess.
   */
  solve: (scores: Float64Array, stiffness: number, outputs: Float64Array) => void;
}

const MAX_NEWTON_STEPS = 100;
/** Newton's method squares its error, so the result is far closer than its last step. */
const LAST_NEWTON_STEP = 1e-3;
/** Keeps a first guess of 0 from having no logarithm. */
const LEAST_GUESS = 1e-12;

const sigmoid = (score: number) => 1 / (1 + Math.exp(-score));

/** Newton's method on `log q[k] + stiffness * q[k] + shift = scores[k]` and `sum(q) = 1`, in the logarithms. */
function solveSoftmax(scores: Float64Array, stiffness: number, outputs: Float64Array): void {
  const width = scores.length;
  const logs: number[] = [];
  for (let label = 0; label < width; label++) {
    const guess = Math.max(outputs[label] ?? 0, LEAST_GUESS);
    outputs[label] = guess;
    logs.push(Math.log(guess));
  }
  for (let round = 0; round < MAX_NEWTON_STEPS; round++) {
    let excess = -1;
    let slope = 0;
    for (let label = 0; label < width; label++) {
      const output = outputs[label] ?? 0;
      const give = output / (1 + stiffness * output);
      excess += output + give * ((scores[label] ?? 0) - (logs[label] ?? 0) - stiffness * output);
      slope += give;
    }
    const shift = excess / slope;
    let largestStep = 0;
    for (let label = 0; label < width; label++) {
      const output = outputs[label] ?? 0;
      const log = logs[label] ?? 0;
      const step = ((scores[label] ?? 0) - log - stiffness * output - shift) / (1 + stiffness * output);
      const next = Math.min(0, log + step);
      logs[label] = next;
      outputs[label] = Math.exp(next);
      largestStep = Math.max(largestStep, Math.abs(step));
    }
    if (largestStep < LAST_NEWTON_STEP) return;
  }
}

function solveSigmoid(score: number, stiffness: number): number {
  // From the sigmoid's point of inflection, Newton's method never overshoots.
  let logit = 0;
  let output = 0.5;
  for (let round = 0; round < MAX_NEWTON_STEPS; round++) {
    const step = (score - logit - stiffness * output) / (1 + stiffness * output * (1 - output));
    logit += step;
    output = sigmoid(logit);
    if (Math.abs(step) < LAST_NEWTON_STEP) break;
  }
  return output;
}

export const LINKS: Readonly<Record<Target['kind'], Link>> = {
  class: {
    apply(scores) {
      const highest = scores.reduce((high, score) => Math.max(high, score));
      const powers = scores.map((score) => Math.exp(score - highest));
      const total = powers.reduce((sum, power) => sum + power);
      scores.set(powers.map((power) => power / total));
    },
    solve: solveSoftmax,
  },
  'multi-label': {
    apply: (scores) => scores.set(scores.map(sigmoid)),
    solve: (scores, stiffness, outputs) =>
      scores.forEach((score, index) => (outputs[index] = solveSigmoid(score, stiffness))),
  },
  regression: {
    apply: () => undefined,
    solve: (scores, stiffness, outputs) => scores.forEach((score, index) => (outputs[index] = score / (1 + stiffness))),
  },
};
