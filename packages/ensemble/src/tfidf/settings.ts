import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import type { Analyzer } from './terms.ts';

export const tfidfSettings = z.strictObject({
  /** Word n-grams have from one to this many words. 0 leaves them out. */
  tfidfMaxWords: z.int().min(0).max(5).default(2),
  /** The shortest character n-gram. */
  tfidfMinChars: z.int().min(1).max(10).default(2),
  /** The longest character n-gram. 0 leaves them out. */
  tfidfMaxChars: z.int().min(0).max(10).default(5),
  /** The most word n-grams, and the most character n-grams, that a field keeps. The rarest go first. */
  tfidfMaxTerms: z.int().min(1).max(1_000_000).default(100_000),
  /** Whether rare terms weigh more. Turn it off where the common ones, such as numbers, carry the meaning. */
  tfidfUseIdf: z.boolean().default(true),
  /** Inverse strength of a classifier's L2 penalty, as in scikit-learn's LogisticRegression. */
  tfidfC: z.number().positive().max(100).default(10),
  /** A class's probabilities are divided by its labels' counts to this power, which favours rare labels as macro F1 does. */
  tfidfBalance: z.number().min(0).max(1).default(0),
  /** Strength of a regression's L2 penalty, as in scikit-learn's Ridge. */
  tfidfAlpha: z.number().min(0.01).default(1),
});

export type TfidfSettings = z.infer<typeof tfidfSettings>;

/** The kinds of n-gram that the settings ask for: words first. */
export function analyzersOf({ tfidfMaxWords, tfidfMinChars, tfidfMaxChars }: TfidfSettings): Analyzer[] {
  if (tfidfMaxChars > 0 && tfidfMinChars > tfidfMaxChars) {
    throw new MedalistError(
      'config',
      `tfidfMinChars (${tfidfMinChars}) is above tfidfMaxChars (${tfidfMaxChars}). Lower the first or raise the second.`,
    );
  }
  if (tfidfMaxWords === 0 && tfidfMaxChars === 0) {
    throw new MedalistError(
      'config',
      'tfidfMaxWords and tfidfMaxChars are both 0, which leaves no n-grams. Raise one.',
    );
  }
  const analyzers: Analyzer[] = [
    { unit: 'word', min: 1, max: tfidfMaxWords },
    { unit: 'char', min: tfidfMinChars, max: tfidfMaxChars },
  ];
  return analyzers.filter(({ max }) => max > 0);
}
