import type { CsvRow } from '@medalist/data';
import type { ClassifyNetwork, ClassifySettings } from '@medalist/tasks';
import type { RunSettings } from '../settings.ts';

export type ClassifyConfig = RunSettings & ClassifySettings;

/** How a competition's rows become examples. An empty cell is ''. */
export interface ClassifyColumns<Column extends string = string, Text extends string = string> {
  idColumn: string;
  labelColumn: string;
  labelNames: readonly string[];
  /** The other columns to read. */
  columns: readonly Column[];
  texts: Record<Text, (cell: (column: Column) => string) => string>;
  /** In the order that the network takes them. Training standardises them. */
  features: Record<string, (cell: (column: Column) => string) => number>;
}

/** One token sequence of each row: a text, or a pair. */
export interface EncoderInput<Config, Text extends string = string> {
  name: string;
  texts: readonly [Text] | readonly [Text, Text];
  /** The setting that holds its length limit. */
  limit: { key: keyof Config & string; maxTokens: number };
}

export interface ClassifyMetric {
  name: string;
  /** `scores` is rows x labels. Null where the metric is undefined for these labels. */
  score(labels: ArrayLike<number>, scores: ArrayLike<number>): number | null;
}

export interface SubmissionFormat {
  header: readonly string[];
  /** A test row's line, from its probability of each label. */
  toRow(id: string, probabilities: Float32Array): CsvRow;
  /** The reverse: each line's score for each label. */
  read(path: string): AsyncIterable<{ id: string; where: string; scores: readonly number[] }>;
}

/** A competition that gives each row one of a fixed set of labels. */
export interface Classification<
  Config,
  Column extends string = string,
  Text extends string = string,
> extends ClassifyColumns<Column, Text> {
  inputs(config: Config): readonly EncoderInput<Config, NoInfer<Text>>[];
  network(config: Config): ClassifyNetwork;
  metric: ClassifyMetric;
  submission: SubmissionFormat;
}
