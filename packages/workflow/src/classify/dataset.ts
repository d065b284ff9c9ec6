// A run's examples in memory.
import { at } from '@medalist/core';
import { readArrow, takeRows, type Truth, truthWidth } from '@medalist/data';
import type { RunFiles } from '../run/layout.ts';
import type { Cell, Classification } from './description.ts';
import { columnsOfKind, EXAMPLE_COLUMNS, labelColumn } from './examples.ts';
import { readFolds } from '../run/folds.ts';
import { type KnownTarget, readTargets, toTruth } from './labels.ts';

/** What models read of some rows, column by column. */
export interface Examples {
  ids: readonly string[];
  texts: Readonly<Record<string, readonly string[]>>;
  features: readonly Float32Array[];
}

export interface LabelledTarget<Config = never> extends KnownTarget<Config> {
  /** As `examples.arrow` holds them. */
  labels: readonly (string | null)[];
  truth: Truth;
}

/** Training, extra and test rows, in that order, then any to be pseudo-labelled. */
export interface Dataset<Config = never> extends Examples {
  split: readonly string[];
  firstCopy: Int32Array;
  /** For the training rows. */
  foldOfRow: Int32Array;
  targets: LabelledTarget<Config>[];
}

export async function readDataset<Config>(
  description: Classification<Config>,
  run: RunFiles,
): Promise<Dataset<Config>> {
  const read = async <Kind extends 'text' | 'text?' | 'float32'>(names: readonly string[], kind: Kind) =>
    (await readArrow(run.examples, columnsOfKind(names, kind))).columns;
  const { id, split, firstCopy } = (await readArrow(run.examples, EXAMPLE_COLUMNS)).columns;
  const labels = await read(description.targets.map(labelColumn), 'text?');
  const targets = (await readTargets(description, run)).map((target, index) => {
    const own = labels[labelColumn(target, index)] ?? [];
    return { ...target, labels: own, truth: toTruth(own, target) };
  });
  return {
    ...{ ids: id, split, firstCopy, targets },
    texts: await read(Object.keys(description.texts), 'text'),
    features: Object.values(await read(Object.keys(description.features ?? {}), 'float32')),
    foldOfRow: await readFolds(run.folds),
  };
}

export function toExamples<Config>(
  { texts, features = {} }: Classification<Config>,
  config: Config,
  rows: readonly { id: string; cell: Cell }[],
): Examples {
  return {
    ids: rows.map(({ id }) => id),
    texts: Object.fromEntries(
      Object.entries(texts).map(([name, make]) => [name, rows.map(({ cell }) => make(cell, config))]),
    ),
    features: Object.values(features).map((make) => Float32Array.from(rows, ({ cell }) => make(cell))),
  };
}

export function takeExamples({ ids, texts, features }: Examples, rows: readonly number[]): Examples {
  const take = (column: readonly string[]) => rows.map((row) => at(column, row));
  return {
    ids: take(ids),
    texts: Object.fromEntries(Object.entries(texts).map(([name, column]) => [name, take(column)])),
    features: features.map((column) => takeRows(column, rows, 1)),
  };
}

export function takeTruth(target: LabelledTarget, rows: readonly number[]): Truth {
  return takeRows(target.truth, rows, truthWidth(target));
}

export function textColumn({ texts }: Examples, name: string): readonly string[] {
  const column = texts[name];
  if (!column) throw new RangeError(`There is no text "${name}" among ${Object.keys(texts).join(', ')}.`);
  return column;
}
