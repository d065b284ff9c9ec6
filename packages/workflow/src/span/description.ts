import type { CsvRow, Question, UnitRange } from '@medalist/data';
import { spanSettings } from '@medalist/tasks';
import { z } from 'zod';
import { runSettings } from '../settings.ts';

const threshold = z.number().min(0).max(1).default(0.5);

/** How probabilities become answers. No weight depends on these. */
export const decodingSettings = z.strictObject({
  searchThresholds: z.boolean().default(true),
  /** An answer is left blank unless its score is above these. They serve where nothing is searched. */
  longThreshold: threshold,
  shortThreshold: threshold,
});

/** The settings that preparing the data never reads. */
export const trainingSettings = z.strictObject({
  ...spanSettings.shape,
  /** How many extra questions each fold trains on beside its own. Null is all. */
  mixedExtra: z.int().nonnegative().nullable().default(null),
  ...decodingSettings.shape,
});

/** Every setting of span answering. An app may extend it. */
export const spanConfig = z.strictObject({ ...runSettings.shape, ...trainingSettings.shape });

export type SpanConfig = z.infer<typeof spanConfig>;

export type Questions = Iterable<Question> | AsyncIterable<Question>;

/** `units` is Kaggle's micro F1 over long and short answers, and `text` is SQuAD's F1 over a short answer's words. */
export interface SpanMetric {
  name: string;
  compares: 'units' | 'text';
}

export const MICRO_F1: SpanMetric = { name: 'micro_f1', compares: 'units' };
export const ANSWER_F1: SpanMetric = { name: 'answer_f1', compares: 'text' };

export const PARTS = ['long', 'short'] as const;
export type Part = (typeof PARTS)[number];

export type ShortAnswer = UnitRange | 'YES' | 'NO';

/** Null is a blank. */
export interface Answer {
  long: UnitRange | null;
  short: ShortAnswer | null;
  /** The short answer as it stands in the context, or YES or NO. Empty for a blank. */
  text: string;
  /** The probability that the short answer, or its being blank, is right. */
  confidence: number;
  /** What the thresholds are held against: the best guess's probability, as a share of that and a blank's together. */
  longScore: number;
  shortScore: number;
}

export interface Answered {
  question: Question;
  answer: Answer;
}

/** A question has two, long and then short. Null is a blank. */
export interface SpanLine {
  id: string;
  part: Part;
  answer: ShortAnswer | null;
}

export interface SpanSubmission {
  header: readonly string[];
  toRow(line: SpanLine): CsvRow;
  read(path: string): AsyncIterable<SpanLine & { where: string }>;
}

/** How files become questions, and how their answers are scored. */
export interface SpanAnswering {
  read(path: string): Questions;
  metric: SpanMetric;
  /** For `submit`, `score` and a vote. */
  submission?: SpanSubmission;
}
