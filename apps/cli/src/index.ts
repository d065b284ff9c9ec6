export { MedalistError } from '@medalist/core';
export type { Answer, Answers } from './answers.ts';
export {
  type Input,
  load,
  type LoadOptions,
  type Model,
  type Prediction,
  train,
  type TrainOptions,
  type TrainResult,
} from './library.ts';
export type { LabelReport } from './report.ts';
export type { LabelKind, Settings } from './settings.ts';
export {
  loadAnswerer,
  type QuestionAnswerer,
  type QuestionInput,
  trainAnswerer,
  type TrainAnswererOptions,
  type TrainAnswererResult,
} from './span/library.ts';
export type { FoundAnswer } from './span/predict.ts';
export {
  type EntityTagger,
  type FoundEntity,
  loadTagger,
  type TagInput,
  trainTagger,
  type TrainTaggerOptions,
  type TrainTaggerResult,
} from './tag/library.ts';
