import type { CsvRow, Target } from '@medalist/data';
import { tfidfSettings } from '@medalist/ensemble';
import { type ClassifyNetwork, classifySettings, type RowLoss } from '@medalist/tasks';
import { z } from 'zod';
import { runSettings } from '../settings.ts';

/** The settings of the models, which preparing the data never reads. */
export const modelSettings = z.strictObject({
  ...classifySettings.shape,
  ...tfidfSettings.shape,
  /** The TF-IDF model's share in each fold's prediction. At 0 it is only scored, and null leaves it out. */
  tfidfShare: z.number().min(0).lt(1).nullable().default(null),
});

/** Every setting of a classification. An app may extend it. */
export const classifyConfig = z.strictObject({
  ...runSettings.shape,
  /** Above 1, a row beyond `maxTokens` is read in up to this many windows, whose logits are averaged. */
  maxWindows: z.int().min(1).max(256).default(1),
  /** Each fold trains twice, the second time also on the unlabelled rows that the first was this sure of. */
  pseudoLabelConfidence: z.number().gt(0).lt(1).nullable().default(null),
  ...modelSettings.shape,
});

export type ClassifyConfig = z.infer<typeof classifyConfig>;

/** A row's cells by column. An empty one is ''. */
export type Cell<Column extends string = string> = (column: Column) => string;

export interface ClassifyMetric {
  name: string;
  /**
   * Higher is better. Both lists cover the labelled rows only, as `Truth` and `Outputs` lay them out. Null where the
   * metric is undefined for this truth.
   */
  score(truth: ArrayLike<number>, outputs: ArrayLike<number>): number | null;
}

/** One thing to predict, with a head of its own. */
export interface TargetDescription<Config = never> {
  name: string;
  /** A class by default. */
  kind?: Target['kind'];
  /** The columns that it is read from; by default the one called `name`. */
  columns?: readonly string[];
  /**
   * A row's label, its labels as a JSON list, or its number; '' for none. By default, the first column's cell. A
   * `MedalistError` from here is given the file and row.
   */
  read?(cell: Cell): string;
  /** By default, those of the training rows, sorted. */
  labelNames?: readonly string[];
  /** A row may lack it, and then adds nothing to its loss or score. A row that lacks every target is set aside. */
  optional?: boolean;
  /** It trains and is scored each epoch, but is no part of the run's predictions. */
  auxiliary?: boolean;
  /** Of its loss; 1 by default. */
  weight?(config: Config): number;
  loss?: RowLoss;
  metric: ClassifyMetric;
}

export const columnsOf = ({ name, columns = [name] }: TargetDescription) => columns;

/** One token sequence of each row: a text, or a pair. */
export interface EncoderInput<Config, Text extends string = string> {
  name: string;
  texts: readonly [Text] | readonly [Text, Text];
  /** The setting that holds its length limit. */
  limit: { key: keyof Config & string; maxTokens: number };
}

/** Changes one row's outputs in place. They come by target name. */
export type Adjustment<Text extends string = string> = (
  outputs: (target: string) => Float32Array,
  text: (name: Text) => string,
) => void;

/** What a fold learns from its training rows by counting, and applies to every prediction that it makes. */
export interface Rules<Text extends string = string> {
  /** Returns JSON, which is stored with the fold. A missing label is null. */
  learn(rows: Iterable<{ text: (name: Text) => string; label: (target: string) => string | null }>): unknown;
  load(learned: unknown, targets: readonly Target[]): Adjustment<Text>;
}

export interface SubmissionFormat {
  header: readonly string[];
  /** A test row's line, from the outputs of each target that is not auxiliary. */
  toRow(id: string, outputs: readonly Float32Array[], targets: readonly Target[]): CsvRow;
  /** The reverse: for each line and target, a score by label name, or a regression's number. */
  read(path: string): AsyncIterable<{ id: string; where: string; outputs: readonly NamedOutputs[] }>;
}

export type NamedOutputs = ReadonlyMap<string, number> | number;

/** How rows become examples, what is predicted of them, and by what. */
export interface Classification<Config, Column extends string = string, Text extends string = string> {
  /** Null numbers the rows from 1. */
  idColumn: string | null;
  /** The columns that texts and features read. */
  columns: readonly Column[];
  /** Rows that are equal in all of these share a fold. */
  texts: Record<Text, (cell: Cell<Column>, config: Config) => string>;
  /** In the order that the network takes them. Training standardises them. */
  features?: Record<string, (cell: Cell<Column>) => number>;
  /** The run's score is the mean over those that are not auxiliary, and folds are stratified by the first of them. */
  targets: readonly TargetDescription<Config>[];
  inputs(config: Config): readonly EncoderInput<Config, NoInfer<Text>>[];
  /** `singleSequenceNetwork` by default. */
  network?(config: Config): ClassifyNetwork;
  /** Lets the encoder's auxiliary heads have a say in the others. */
  combine?(config: Config, targets: readonly Target[]): Adjustment<NoInfer<Text>>;
  rules?: Rules<NoInfer<Text>>;
  /** A text whose values part the rows into groups. Each has a TF-IDF model of its own, and the network is told them. */
  groupBy?: NoInfer<Text>;
  /** What the TF-IDF model reads; by default the inputs' texts. */
  tfidfTexts?: readonly NoInfer<Text>[];
  /** For `submit` and `score`. */
  submission?: SubmissionFormat;
}
