import type { Random } from '@medalist/core';
import type { Sequences } from '@medalist/train';

/** What pre-training reads: token ids with their special tokens. */
export interface MaskedLmRows {
  sequences: Sequences;
  /** For next-sentence prediction, where each row's second text lies in it. A row that is a single text has none. */
  secondSides?: readonly ({ position: number; length: number } | undefined)[] | undefined;
}

/** How sequences are masked. A sequence's count is known beforehand, because a step's loss is a mean over all passes. */
export interface Masking {
  count(ids: Int32Array): number;
  /** A masked copy, and where its masks are. */
  apply(ids: Int32Array, random: Random): { ids: Int32Array; positions: ArrayLike<number> };
  /** No batch of so many tokens and rows has more masks. */
  limit(tokenCount: number, rowCount: number): number;
}
