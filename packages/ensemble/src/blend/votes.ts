// A label's value is its votes plus a tie-break below 1, so the votes always come first and every label has a place.
import { outputWidth, rowOf } from '@medalist/data';
import { isGiven, likeliest } from '../calibration/decide.ts';
import { countBelow, meanOf, normaliseRows } from './arithmetic.ts';
import { STATELESS } from './means.ts';
import type { Members, Method } from './method.ts';

function addVotes(tieBreak: Float32Array, { target, members }: Members): Float32Array {
  const width = outputWidth(target);
  const votes = new Float32Array(tieBreak.length);
  const vote = (index: number) => (votes[index] = (votes[index] ?? 0) + 1);
  for (const member of members) {
    if (target.kind === 'multi-label') member.forEach((probability, index) => isGiven(probability) && vote(index));
    else for (let row = 0; row < member.length / width; row++) vote(row * width + likeliest(rowOf(member, row, width)));
  }
  return votes.map((count, index) => (count + (tieBreak[index] ?? 0)) / (members.length + 1));
}

/** A label's rank in one member is the number of labels that it finds likelier. */
function rankSums({ target, members }: Members): Float32Array {
  const width = outputWidth(target);
  const sums = new Float32Array(members[0]?.length ?? 0);
  const sorted = new Float32Array(width);
  for (const member of members) {
    for (let start = 0; start < member.length; start += width) {
      sorted.set(member.subarray(start, start + width));
      sorted.sort();
      for (let index = start; index < start + width; index++) {
        sums[index] = (sums[index] ?? 0) + width - countBelow(sorted, member[index] ?? NaN, true);
      }
    }
  }
  return sums;
}

export const voteByMean: Method<null> = {
  ...STATELESS,
  kinds: ['class', 'multi-label'],
  apply: (_, rows) => addVotes(meanOf(rows.members), rows),
};

export const voteByRank: Method<null> = {
  ...STATELESS,
  kinds: ['class'],
  apply(_, rows) {
    const mean = meanOf(rows.members);
    // Sums of ranks are whole, so half a probability parts only equal ones. No member or label wins by its position.
    const tieBreak = rankSums(rows).map((sum, index) => 1 / (sum + 1 - (mean[index] ?? 0) / 2));
    return addVotes(normaliseRows(tieBreak, outputWidth(rows.target)), rows);
  },
};
