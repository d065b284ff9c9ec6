import type { WordPieces } from '@medalist/train';
import { z } from 'zod';

/** Class 0 is "in no entity". The scored types follow it, and then the unscored ones. */
export const classCounts = z.object({ scored: z.int().positive(), unscored: z.int().nonnegative() });
export type ClassCounts = z.infer<typeof classCounts>;

/** A word's outputs: the probability of each class, and last, that it begins an entity if it is in one. */
export const outputWidthOf = ({ scored, unscored }: ClassCounts) => scored + unscored + 2;

/** Each list has one entry per word. */
export interface WordLabels {
  classes: Int32Array;
  /** 1 for an entity's first word. */
  begins: Uint8Array;
  /** Without this, class 0 means "in no entity, or in one of an unscored type". */
  labelsUnscored: boolean;
}

export interface TagRow extends WordPieces {
  /** For messages. */
  name: string;
  labels: WordLabels | null;
  /** Whether any fold validates on it or tests it. */
  isPredicted: boolean;
}
