export { type EpochSummary, epochSummary, type Sequences, type TrainEvent } from '@medalist/train';
export { groupedNetwork } from './classify/groups.ts';
export type { RowLoss, TrainedTarget } from './classify/loss.ts';
export { loadClassifier, type LoadedClassifier } from './classify/model-file.ts';
export { type ClassifyNetwork, createClassifier, pool, readsOf, singleSequenceNetwork } from './classify/network.ts';
export type { ClassifyRows, LabelledRows } from './classify/rows.ts';
export { type ClassifySettings, classifySettings } from './classify/settings.ts';
export { type ClassifyTrainer, openClassifyTrainer } from './classify/trainer.ts';
