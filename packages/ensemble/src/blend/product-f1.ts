// Decides for macro F1. Giving a row a label of probability p changes that label's F1 by about
// (2p - F1) / (its true rows + its predicted rows), so the row goes to the label that gains most. For one label alone
// this is the threshold F1 / 2 of Lipton, Elkan and Naryanaswamy (2014).
import { at } from '@medalist/core';
import { countLabels, type Outputs, rowOf, type Truth } from '@medalist/data';
import { z } from 'zod';
import type { Method } from './method.ts';
import { product, productState } from './product.ts';

const ROUNDS = 20;
/** The chosen label is raised to this multiple of a likelier one, so such a decision shows as an unsure one. */
const LEAD = 1.01;

/** By label. `sizes` are true rows plus predicted rows. */
const standingSchema = z.object({ f1s: z.array(z.number()), sizes: z.array(z.number().positive()) });
type Standing = z.infer<typeof standingSchema>;

function decide(probabilities: Outputs, { f1s, sizes }: Standing): Int32Array {
  const width = f1s.length;
  return Int32Array.from({ length: probabilities.length / width }, (_, row) => {
    let [best, highest] = [0, -Infinity];
    for (let label = 0; label < width; label++) {
      const gain = (2 * (probabilities[row * width + label] ?? 0) - (f1s[label] ?? 0)) / (sizes[label] ?? 1);
      if (gain > highest) [best, highest] = [label, gain];
    }
    return best;
  });
}

function standingOf(decisions: Int32Array, truth: Truth, width: number): Standing {
  const [wanted, given] = [countLabels(truth, width), countLabels(decisions, width)];
  const hits = countLabels(
    decisions.filter((label, row) => label === truth[row]),
    width,
  );
  const sizes = wanted.map((count, label) => Math.max(1, count + at(given, label)));
  // A label without rows has nothing to gain, so it must be likelier than all the others together.
  return { sizes, f1s: hits.map((count, label) => (at(wanted, label) === 0 ? 1 : (2 * count) / at(sizes, label))) };
}

/** The decisions and the standing depend on each other. Going half way each round keeps them from swinging. */
function settle(probabilities: Outputs, truth: Truth, width: number): Standing {
  const after = (standing: Standing) => standingOf(decide(probabilities, standing), truth, width);
  const halfway = (from: number[], to: number[]) => from.map((value, label) => (value + at(to, label)) / 2);
  const ones = new Array<number>(width).fill(1);
  let standing = after({ f1s: ones, sizes: ones });
  for (let round = 1; round < ROUNDS; round++) {
    const next = after(standing);
    standing = { f1s: halfway(standing.f1s, next.f1s), sizes: halfway(standing.sizes, next.sizes) };
  }
  return standing;
}

const state = z.object({ product: productState, standing: standingSchema });

export const productForF1: Method<z.infer<typeof state>> = {
  kinds: product.kinds,
  minLabelledRows: product.minLabelledRows,
  state,
  async fit(rows) {
    const fitted = await product.fit(rows);
    return { product: fitted, standing: settle(product.apply(fitted, rows), rows.truth, fitted.shares.length) };
  },
  apply({ product: fitted, standing }, members) {
    const outputs = product.apply(fitted, members);
    const width = fitted.shares.length;
    decide(outputs, standing).forEach((chosen, row) => {
      const own = rowOf(outputs, row, width);
      const highest = own.reduce((most, value, label) => (label === chosen ? most : Math.max(most, value)), 0);
      outputs[row * width + chosen] = Math.max(at(own, chosen), LEAD * highest);
    });
    return outputs;
  },
};
