// A bias is added to a label's logit after the mean. It moves decisions towards the labels that the metric rewards,
// such as rare ones under macro F1.
import { at } from '@medalist/core';
import { type Outputs, outputWidth, type Target } from '@medalist/data';
import { z } from 'zod';
import { meanOf } from './arithmetic.ts';
import { type BlendRows, type Method, MIN_GAIN } from './method.ts';

const STEPS = [1, 0.35];
const MAX_MOVES = 4;
/** A bias for a rarer label would only remember its rows. */
const MIN_ROWS_OF_LABEL = 5;
/** Each trial scores every row and label, so this keeps the time linear in the labels. */
const MAX_SEARCHED_LABELS = 100;

/** Writes `from` with one label's odds multiplied by `factor`. */
function shift(target: Target, { label, factor }: { label: number; factor: number }, [from, to]: [Outputs, Outputs]) {
  const width = outputWidth(target);
  if (target.kind !== 'class') to.set(from);
  for (let start = 0; start < from.length; start += width) {
    const probability = from[start + label] ?? 0;
    const scale = 1 / (1 + (factor - 1) * probability);
    if (target.kind === 'class')
      for (let index = start; index < start + width; index++) to[index] = (from[index] ?? 0) * scale;
    to[start + label] = probability * factor * scale;
  }
}

/** Commonest first. */
function searchedLabels({ target, truth }: BlendRows): number[] {
  const counts = target.labelNames.map(() => 0);
  truth.forEach((value, index) => {
    const [label, count] = target.kind === 'class' ? [value, 1] : [index % counts.length, value];
    counts[label] = at(counts, label) + count;
  });
  return [...counts.keys()]
    .filter((label) => at(counts, label) >= MIN_ROWS_OF_LABEL)
    .sort((a, b) => at(counts, b) - at(counts, a))
    .slice(0, MAX_SEARCHED_LABELS);
}

function searchBiases(rows: BlendRows): number[] {
  const { target, members, truth, score } = rows;
  const biases = target.labelNames.map(() => 0);
  let current = meanOf(members);
  let trial: Outputs = current.slice();
  let best = score(truth, current) ?? Infinity;

  /** Steps on for as long as that scores better. Returns whether it moved at all. */
  function climb(label: number, step: number): boolean {
    for (let moves = 0; moves < MAX_MOVES; moves++) {
      shift(target, { label, factor: Math.exp(step) }, [current, trial]);
      const found = score(truth, trial) ?? -Infinity;
      if (found <= best + MIN_GAIN) return moves > 0;
      [current, trial, best] = [trial, current, found];
      biases[label] = at(biases, label) + step;
    }
    return true;
  }

  const labels = searchedLabels(rows);
  for (const step of STEPS) for (const label of labels) if (!climb(label, step)) climb(label, -step);
  return biases;
}

const state = z.object({ biases: z.array(z.number()) });

export const searchedBias: Method<z.infer<typeof state>> = {
  kinds: ['class', 'multi-label'],
  minLabelledRows: 1,
  state,
  fit: (rows) => ({ biases: searchBiases(rows) }),
  apply({ biases }, { target, members }) {
    const factors = biases.map(Math.exp);
    return meanOf(members).map((probability, index) => {
      const raised = probability * (factors[index % factors.length] ?? NaN);
      return target.kind === 'class' ? raised : raised / (raised + 1 - probability);
    });
  },
};
