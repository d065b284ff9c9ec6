// From guesses to an answer.
import type { Question } from '@medalist/data';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import type { Answer, ShortAnswer } from './description.ts';
import type { Guesses } from './guesses.ts';
import { textOf } from './units.ts';

export const thresholdsSchema = z.object({ long: z.number(), short: z.number() });
export type Thresholds = z.infer<typeof thresholdsSchema>;

/** Under these, only a question without a valid span is left blank. */
export const NO_THRESHOLDS: Thresholds = { long: 0, short: 0 };

export async function readThresholds(run: RunFiles): Promise<Thresholds> {
  return (await readJson(run.decoding, z.object({ thresholds: thresholdsSchema }), 'run')).thresholds;
}

/** A wrong answer costs no more than a blank where the question has an answer, so only a right blank argues against one. */
const scoreOf = (probability: number, blank: number) => (probability > 0 ? probability / (probability + blank) : 0);

/** The likeliest candidate, and the likeliest of YES, NO and the spans within that candidate. */
export function choose(guesses: Guesses, thresholds: Thresholds): Omit<Answer, 'text'> {
  const [long] = guesses.longs;
  const span = guesses.shorts.find(({ start, end }) => !long || (long.start <= start && end <= long.end));
  const options: [ShortAnswer | null, number][] = [
    [span ? { start: span.start, end: span.end } : null, span?.probability ?? 0],
    ['YES', guesses.yes],
    ['NO', guesses.no],
  ];
  const [short, probability] = options.reduce((best, next) => (next[1] > best[1] ? next : best));
  const [longScore, shortScore] = [
    scoreOf(long?.probability ?? 0, guesses.noLong),
    scoreOf(probability, guesses.noShort),
  ];
  const hasShort = shortScore > thresholds.short;
  return {
    long: long && longScore > thresholds.long ? { start: long.start, end: long.end } : null,
    short: hasShort ? short : null,
    ...{ confidence: hasShort ? probability : guesses.noShort, longScore, shortScore },
  };
}

export function answerOf(question: Question, guesses: Guesses, thresholds: Thresholds): Answer {
  const answer = choose(guesses, thresholds);
  return { ...answer, text: textOf(question, answer.short) };
}
