import { outputWidth } from '@medalist/data';
import { z } from 'zod';
import { logOf, meanOf } from './arithmetic.ts';
import { EVERY_KIND, type Method } from './method.ts';

/** What the methods that fit nothing share. */
export const STATELESS = { minLabelledRows: 0, state: z.null(), fit: () => null };

export const mean: Method<null> = { ...STATELESS, kinds: EVERY_KIND, apply: (_, { members }) => meanOf(members) };

/** A softmax forgets the offset of its logits, so they are restored with a mean of 0 in each row. */
function centredLogits(probabilities: Float32Array, width: number): Float32Array {
  const logits = probabilities.map(logOf);
  for (let start = 0; start < logits.length; start += width) {
    let total = 0;
    for (let index = start; index < start + width; index++) total += logits[index] ?? 0;
    for (let index = start; index < start + width; index++) logits[index] = (logits[index] ?? 0) - total / width;
  }
  return logits;
}

function highestOf(members: readonly Float32Array[]): Float32Array {
  return members.reduce((highest, member) => highest.map((value, index) => Math.max(value, member[index] ?? NaN)));
}

export const maxLogit: Method<null> = {
  ...STATELESS,
  kinds: ['class', 'multi-label'],
  apply(_, { target, members }) {
    // Of a yes-or-no label, the highest logit is the highest probability.
    if (target.kind === 'multi-label') return highestOf(members).slice();
    return highestOf(members.map((member) => centredLogits(member, outputWidth(target)))).map(Math.exp);
  },
};
