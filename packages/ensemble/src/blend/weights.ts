import { at } from '@medalist/core';
import { z } from 'zod';
import { meanOf } from './arithmetic.ts';
import { type BlendRows, EVERY_KIND, type Method, MIN_GAIN } from './method.ts';

/** Finer steps than these fit the noise of the metric. */
const STEPS = [0.4, 0.2, 0.1, 0.05];
const MAX_SWEEPS = 3;

/** Coordinate search from equal weights. It asks nothing of the metric, which may be flat almost everywhere. */
function searchWeights({ members, truth, score }: BlendRows): number[] {
  let weights = members.map(() => 1 / members.length);
  let best = score(truth, meanOf(members)) ?? Infinity;

  /** Gives one member `wanted`, and the others the rest in their present proportions. Keeps it if it scores better. */
  function tryWeight(member: number, wanted: number): boolean {
    const [now, weight] = [at(weights, member), Math.min(Math.max(wanted, 0), 1)];
    if (weight === now || now === 1) return false;
    const proposed = weights.map((other, index) => (index === member ? weight : (other * (1 - weight)) / (1 - now)));
    const found = score(truth, meanOf(members, proposed)) ?? -Infinity;
    if (found <= best + MIN_GAIN) return false;
    [weights, best] = [proposed, found];
    return true;
  }

  for (const step of STEPS) {
    for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      const moved = members.map(
        (_, member) => tryWeight(member, at(weights, member) + step) || tryWeight(member, at(weights, member) - step),
      );
      if (!moved.includes(true)) break;
    }
  }
  return weights;
}

const state = z.object({ weights: z.array(z.number().min(0)) });

export const searchedWeights: Method<z.infer<typeof state>> = {
  kinds: EVERY_KIND,
  minLabelledRows: 1,
  state,
  fit: (rows) => ({ weights: searchWeights(rows) }),
  apply: ({ weights }, { members }) => meanOf(members, weights),
};
