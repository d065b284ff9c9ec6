import type { CsvRow, Entity, TaggedDocument } from '@medalist/data';
import { tagSettings } from '@medalist/tasks';
import { z } from 'zod';
import { runSettings } from '../settings.ts';
import type { WordProbabilities } from './probabilities.ts';

/** How probabilities become entities. No weight depends on these. */
export const decodingSettings = z.strictObject({
  /** Where the search for each type's threshold starts, and stays without evidence. Null is 1 / (1 + beta²). */
  threshold: z.number().gt(0).lt(1).nullable().default(null),
  searchThresholds: z.boolean().default(true),
  skipRules: z.array(z.string()).default([]),
  skipFilters: z.array(z.string()).default([]),
});

/** The settings that preparing the data never reads. */
export const trainingSettings = z.strictObject({
  ...tagSettings.shape,
  /** The types that `swapShare` swaps. Null is all. */
  swapTypes: z.array(z.string()).nullable().default(null),
  /** Above 0, one model trains this long on the extra documents, and every fold starts from it. */
  firstStageEpochs: z.int().nonnegative().default(0),
  /** Null is `learningRate`. */
  firstStageLearningRate: z.number().positive().nullable().default(null),
  /** How many extra documents each fold trains on beside its own. Null is none after a first stage, and otherwise all. */
  mixedExtra: z.int().nonnegative().nullable().default(null),
  ...decodingSettings.shape,
});

/** Every setting of a tagging. An app may extend it. */
export const tagConfig = z.strictObject({
  ...runSettings.shape,
  spaceToken: z.boolean().default(true),
  transliterate: z.boolean().default(false),
  /** What the folds share evenly: documents with any entity, or each set of types. */
  stratify: z.enum(['any', 'types']).default('any'),
  ...trainingSettings.shape,
});

export type TagConfig = z.infer<typeof tagConfig>;

/** `labelsUnscored` says that its tags name the unscored types too. By default, it does if it has any such tag. */
export type TagDocument = TaggedDocument & { labelsUnscored?: boolean };

export type Documents = Iterable<TagDocument> | AsyncIterable<TagDocument>;

/** A micro-averaged F-beta, over whole entities or over words with their prefixes. */
export interface TagMetric {
  name: string;
  unit: 'word' | 'entity';
  beta: number;
}

export const ENTITY_F1: TagMetric = { name: 'entity_f1', unit: 'entity', beta: 1 };

export interface Prediction {
  /** Its tags are null. */
  document: TaggedDocument;
  words: WordProbabilities;
  /** In order and apart, each with its confidence. */
  entities: readonly Entity[];
}

/** `truth` has the scored types only. */
export type CheckedPrediction = Prediction & { truth: readonly Entity[] };

export interface TagRule<Config> {
  name: string;
  /** It also runs where the unscored types are wanted too. */
  withUnscored?: boolean;
  /** In any order. Of two entities that overlap, the earlier in the list is kept. */
  apply(prediction: Prediction, config: Config): readonly Entity[];
}

export type Filtering = (prediction: Prediction) => readonly Entity[] | Promise<readonly Entity[]>;

/** Like a rule, but learned from out-of-fold predictions. A run keeps it only if it helps under cross-validation. */
export interface TagFilter<Config> {
  name: string;
  /** Gives JSON or a promise of it, which is stored with the run. Null says that there is too little to learn from. */
  fit(examples: readonly CheckedPrediction[], job: { config: Config; extra: readonly TagDocument[] }): unknown;
  load(fitted: unknown, config: Config): Filtering | Promise<Filtering>;
}

/** One word that is in an entity. */
export interface TagLine {
  document: string;
  word: number;
  tag: string;
}

export interface TagSubmission {
  header: readonly string[];
  toRow(line: TagLine, index: number): CsvRow;
  read(path: string): AsyncIterable<TagLine & { where: string }>;
}

/** How files become documents, what is found in them, and how that is scored. */
export interface Tagging<Config> {
  read(path: string): Documents;
  /** The scored types. By default, all others than the unscored that the labelled documents have. */
  types?: readonly string[];
  /** They are learned from the documents that label them, and count as no entity in every score. */
  unscoredTypes?: readonly string[];
  metric: TagMetric;
  /** Extra documents, which must depend on the config alone. */
  generate?(config: Config): Documents;
  /** By type, the entities for `swapShare` to swap in, as words. Other types take those of the fold's documents. */
  swapEntities?(config: Config): Record<string, readonly (readonly string[])[]>;
  /** Applied in order. */
  rules?: readonly TagRule<Config>[];
  /** Applied in order, after the rules. */
  filters?: readonly TagFilter<Config>[];
  /** The app's settings that only its rules and filters read. */
  decodingKeys?: readonly string[];
  /** For `submit` and `score`. */
  submission?: TagSubmission;
}
