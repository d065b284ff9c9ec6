import { maskedLmSettings, pretrainSettings } from '@medalist/tasks';
import { z } from 'zod';

const count = z.int().positive();

/** The `model` of an encoder with random weights. */
export const NEW_MODEL = 'new';

/** What is done to an encoder, with texts alone, before it is fine-tuned. */
export const encoderSettings = z.strictObject({
  newFamily: z.enum(['bert', 'nezha']).default('bert'),
  newLayers: count.default(3),
  newWidth: count.default(256),
  newHeads: count.default(4),
  /** Null is four times `newWidth`. */
  newFeedForwardWidth: count.nullable().default(null),
  /** A new model always takes the corpus's. A pretrained one then lends each word the vector of the same rank. */
  vocabulary: z.enum(['model', 'corpus']).default('model'),
  vocabularySize: z.int().min(6).default(30_000),
  vocabularyMinCount: count.default(1),
  wordVectors: z.enum(['none', 'word2vec']).default('none'),
  word2vecEpochs: count.default(5),
  /** Of the unlabelled texts, keep this many: those most like the labelled ones. Null keeps all. */
  nearestTexts: z.int().nonnegative().nullable().default(null),
  ...pretrainSettings.shape,
});

/** All that pre-training reads of a config, apart from how the engine runs. Parsing drops the other keys. */
export const pretrainConfig = z.object({
  model: z.string(),
  seed: z.int(),
  maxTokens: z.int(),
  precision: z.string(),
  ...encoderSettings.shape,
  ...maskedLmSettings.shape,
});

export type PretrainConfig = z.infer<typeof pretrainConfig>;

export const buildsVocabulary = ({ model, vocabulary }: PretrainConfig) =>
  model === NEW_MODEL || vocabulary === 'corpus';

/** Whether the settings ask for another encoder than `model` as it is. */
export function asksForPretraining(config: PretrainConfig): boolean {
  return buildsVocabulary(config) || config.wordVectors !== 'none' || config.pretrainEpochs > 0;
}
