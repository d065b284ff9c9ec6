export { countTokens, planPrediction, sequencesOf, type Sizes } from './batching/plan.ts';
export type { Batch } from './batching/shapes.ts';
export { type EpochSummary, epochSummary, type TrainEvent } from './events.ts';
export { fit, type FitJob, type FitResult } from './fit.ts';
export { FrozenStates } from './frozen-states.ts';
export { type BatchRunner, createBatchRunner } from './predict.ts';
export { lengthsOf, sequenceOf, type Sequences } from './sequences.ts';
export { type TrainSettings, trainSettings } from './settings.ts';
export { checkFits, UsedVocabulary } from './vocabulary.ts';
