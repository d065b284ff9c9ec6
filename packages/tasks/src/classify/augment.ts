// Changes to a row's tokens that keep its label, drawn afresh each time that it is trained on.
import { at, type Random, shuffled } from '@medalist/core';
import { sequenceOf, type Sequences } from '@medalist/train';
import type { Alteration } from '../encoder-feed.ts';
import type { ClassifySettings } from './settings.ts';

/** The ids that give a sequence its structure. */
export interface TokenMarks {
  /** They stay where they are. */
  special: ReadonlySet<number>;
  clauseEnds: ReadonlySet<number>;
}

type Settings = Pick<ClassifySettings, 'tokenDropout' | 'clauseShuffle'>;

export const isAugmented = ({ tokenDropout, clauseShuffle }: Settings) => tokenDropout > 0 || clauseShuffle > 0;

/** The positions of `ids` that remain, in their new order. Each text between special tokens keeps at least one. */
export function augmentedOrder(ids: Int32Array, job: Settings & { marks: TokenMarks }, random: Random): number[] {
  const { marks, tokenDropout, clauseShuffle } = job;
  const shuffles = random() < clauseShuffle;
  const order: number[] = [];
  let clauses: number[][] = [[]];
  function endText(): void {
    const text = (shuffles ? shuffled(clauses, random) : clauses).flat();
    const kept = text.filter(() => random() >= tokenDropout);
    for (const position of kept.length > 0 ? kept : text) order.push(position);
    clauses = [[]];
  }
  ids.forEach((id, position) => {
    if (marks.special.has(id)) {
      endText();
      order.push(position);
      return;
    }
    at(clauses, clauses.length - 1).push(position);
    if (marks.clauseEnds.has(id)) clauses.push([]);
  });
  endText();
  return order;
}

/** `inputs` have the tokenizer's own ids, which `marks` are given in. */
export function createAlteration(
  job: Settings & { inputs: readonly Sequences[]; marks: TokenMarks; applies: (row: number) => boolean },
  random: Random,
): Alteration {
  return (tokens, { row, input, sequence }) => {
    if (!job.applies(row)) return tokens;
    const order = augmentedOrder(sequenceOf(at(job.inputs, input), sequence).ids, job, random);
    return {
      ids: Int32Array.from(order, (position) => at(tokens.ids, position)),
      typeIds: order.map((position) => at(tokens.typeIds, position)),
    };
  };
}
