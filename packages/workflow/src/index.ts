export type { App, DataFiles, Member, Recipe, Task } from './app.ts';
export { readDataset } from './classify/dataset.ts';
export {
  type Adjustment,
  type Cell,
  type Classification,
  type ClassifyConfig,
  classifyConfig,
  type ClassifyMetric,
  type Rules,
  type SubmissionFormat,
  type TargetDescription,
} from './classify/description.ts';
export { readFolds, splitRows } from './run/folds.ts';
export { cleanName, labelText, namesIn, sortLabels, toTruth } from './classify/labels.ts';
export { accuracy, binaryRocAuc, macroF1, meanAveragePrecisionAt, microF1, rSquared } from './classify/metrics.ts';
export { readOutOfFold } from './classify/out-of-fold.ts';
export { openPredictor, type Predictor } from './classify/predictor.ts';
export { readSourceRows, type SourceRow } from './classify/source-rows.ts';
export { binaryProbabilityFormat, topLabelsFormat } from './classify/submissions.ts';
export { readCalibrations } from './classify/summary.ts';
export { classifyTask } from './classify/task.ts';
export { type Context, shownPath } from './cli/context.ts';
export { counted, formatCount, formatDuration } from './cli/format.ts';
export { didYouMean } from './cli/nearest.ts';
export { helpTable, type OptionSpecs } from './cli/options.ts';
export { createScreen } from './cli/screen.ts';
export { blendCommand } from './commands/blend.ts';
export { type Command, defineCommand } from './commands/command.ts';
export { type Invocation, main, type Program, runCommand, runCommands, runProcess } from './commands/main.ts';
export { PRETRAIN_OPTIONS, readPretrainOptions } from './commands/pretrain.ts';
export { redactCommand } from './commands/redact.ts';
export { configSourcesOf, DEFAULT_PRESET, TRAIN_OPTIONS, typedFiles } from './commands/request.ts';
export { type Choices, findPreset, parseChoices, readChoices } from './config.ts';
export { existingFile } from './data-folder.ts';
export { createMasking } from './pretrain/masking.ts';
export { findOrigin, type Origin } from './pretrain/origin.ts';
export { buildsVocabulary, encoderSettings, pretrainConfig } from './pretrain/settings.ts';
export { DEFAULT_PRETRAIN_EPOCHS, pretrainInto } from './pretrain/standalone.ts';
export { findPatterns, type PatternKind, type PatternMatch } from './redact/patterns.ts';
export { checkOutput } from './run/folder.ts';
export { foldFiles, type FoldId, ownedPaths, pretrainingPaths, type RunFiles, runFiles } from './run/layout.ts';
export { readManifest, storedConfig } from './run/manifest.ts';
export { type OpenMember, openMember } from './run/member.ts';
export type { Metrics } from './run/metrics.ts';
export type { RunPlan } from './run/plan.ts';
export { trainRun } from './run/train.ts';
export { runSettings, usesEncoder } from './settings.ts';
export type { TagOptions } from './tag/decoder.ts';
export {
  type CheckedPrediction,
  type Documents,
  ENTITY_F1,
  type Filtering,
  type Prediction,
  type TagConfig,
  tagConfig,
  type TagDocument,
  type TagFilter,
  type Tagging,
  type TagLine,
  type TagMetric,
  type TagRule,
  type TagSubmission,
} from './tag/description.ts';
export { probabilityOf, type WordProbabilities } from './tag/probabilities.ts';
export type { TagReport } from './tag/report.ts';
export { scoreEntities, type TagScore } from './tag/scoring.ts';
export { readTaggedOutOfFold } from './tag/summary.ts';
export { isTagRun, openTagger, openTagRun, type Tagger } from './tag/tagger.ts';
export { tagTask } from './tag/task.ts';
export * from './bundle/index.ts';
export * from './export/index.ts';
export * from './jobs/index.ts';
export * from './report/index.ts';
export * from './span/index.ts';
