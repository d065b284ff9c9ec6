// What a task tells `export` of one of its models.
import type { OnnxFeeds, OnnxGraph, StandardHead } from '@medalist/models';
import type { StoredModel } from '@medalist/tasks';
import type { TokenizerOptions } from '@medalist/tokenize';
import type { FoldId, RunFiles } from '../run/layout.ts';

export interface Exporting<Config> {
  /** The caller closes the model. */
  openExport(job: ExportJob<Config>): Promise<Exportable>;
}

export interface ExportJob<Config> {
  run: RunFiles;
  config: Config;
  fold: FoldId;
  /** Whether the program predicts with the run's calibration. An app's `submit` does not. */
  isCalibrated: boolean;
}

/** A model in one format. */
export interface Exported {
  /** For config.json. */
  fields: Record<string, unknown>;
  /** Each way in which its answers can differ from the run's, as sentences. */
  notes: string[];
}

export interface Exportable {
  model: StoredModel;
  /** One for each of the model's encoders. */
  inputs: { name: string; tokenizer: TokenizerOptions }[];
  /** The model's head, with all folded in that a linear layer can hold. */
  toStandard(head: StandardHead): Exported & { head: StandardHead };
  /** Needs the engine. */
  toOnnx(graph: OnnxGraph): Exported & {
    /** Where the graph takes longer rows than the encoder does. */
    maxTokens?: number | undefined;
    /** Some made-up rows, and what the engine gives for them. */
    trial: () => Promise<Trial>;
  };
}

export interface Trial {
  feeds: OnnxFeeds;
  /** Values of an output for a row, from `start` on. Differences count in units of `scale`. */
  expected: { output: string; row: number; values: ArrayLike<number>; start?: number; scale?: number | undefined }[];
}
