export type { EpochSummary, Sequences, TrainEvent } from '@medalist/train';
export { predictClasses } from './classify/model-file.ts';
export { type ClassifyNetwork, createClassifier, pool, readsOf, singleSequenceNetwork } from './classify/network.ts';
export type { ClassifyRows } from './classify/rows.ts';
export { type ClassifySettings, classifySettings } from './classify/settings.ts';
export { type ClassifyTrainer, openClassifyTrainer } from './classify/trainer.ts';
