export { type Answerer, isSpanRun, openAnswerer, openSpanRun } from './answerer.ts';
export { readStoredQuestions } from './dataset.ts';
export {
  type Answer,
  ANSWER_F1,
  type Answered,
  MICRO_F1,
  type ShortAnswer,
  type SpanAnswering,
  type SpanConfig,
  spanConfig,
  type SpanLine,
  type SpanMetric,
  type SpanSubmission,
} from './description.ts';
export { scoreAnswers, type SpanScores } from './scoring.ts';
export { readAnsweredOutOfFold } from './summary.ts';
export { spanTask } from './task.ts';
export { charRangeOf } from './units.ts';
