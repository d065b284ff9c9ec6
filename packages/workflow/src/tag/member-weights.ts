// The weights of a blend's members.
import { at } from '@medalist/core';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';

/** A word or answer that tells the members apart: what each gave its true class, and how much it matters. */
export interface Evidence {
  likelihoods: readonly number[];
  weight: number;
}

const ROUNDS = 50;
/** Each member starts with this many words in its favour, so that a few words leave the weights near equal. */
const PRIOR_WORDS = 5;

/**
 * The mixture that makes the true classes likeliest, by expectation-maximisation. Unlike an F-score, the likelihood is
 * smooth in the weights and hears every word, so a small sample does not send it to a corner.
 */
export function fitMemberWeights(evidence: readonly Evidence[], memberCount: number): number[] {
  let weights = Array<number>(memberCount).fill(1 / memberCount);
  for (let round = 0; round < ROUNDS; round++) {
    const [current, credits] = [weights, weights.map(() => PRIOR_WORDS)];
    for (const { likelihoods, weight } of evidence) {
      const mixed = likelihoods.reduce((sum, likelihood, member) => sum + likelihood * at(current, member), 0);
      if (mixed === 0) continue;
      likelihoods.forEach((likelihood, member) => {
        credits[member] = at(credits, member) + (weight * likelihood * at(current, member)) / mixed;
      });
    }
    const total = credits.reduce((sum, credit) => sum + credit, 0);
    weights = credits.map((credit) => credit / total);
  }
  return weights;
}

export async function readMemberWeights(blend: RunFiles, memberCount: number): Promise<number[]> {
  return (await readJson(blend.blend, z.object({ weights: z.array(z.number()).length(memberCount) }), 'run')).weights;
}
