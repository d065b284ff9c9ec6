export { type AnswerOutcome, answerOutcome, type Credit, microF1Credit, pooledCredit, textScores } from './answers.ts';
export { type ClassScores, macroF1, microF1, perClassScores } from './f1.ts';
export { logLoss } from './log-loss.ts';
export { accuracy, meanAveragePrecisionAt, topLabels } from './ranking.ts';
export { meanAbsoluteError, rSquared } from './regression.ts';
export { rocAuc } from './roc-auc.ts';
export { entityScores, fBeta, type MatchCounts, type MatchScores, type TagScores, tokenScores } from './tagging.ts';
