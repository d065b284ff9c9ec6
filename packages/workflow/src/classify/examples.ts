import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { at } from '@medalist/core';
import { type ArrowSchema, toBatches, writeArrow } from '@medalist/data';
import { counted, formatCount } from '../cli/format.ts';
import type { ClassifyColumns } from './description.ts';
import { labelOf, readSourceRows } from './source-rows.ts';

/** The columns of `examples.arrow` that come before an app's texts and features. */
export const EXAMPLE_COLUMNS = {
  id: 'text',
  split: 'text',
  label: 'text?',
  /** The index of the first example with the same texts. */
  firstCopy: 'int32',
} as const satisfies ArrowSchema;

export interface Source {
  path: string;
  split: 'train' | 'extra' | 'test';
  foldColumn?: string | null;
}

/** What choosing folds needs, one entry per row of the training file. */
export interface TrainingRows {
  ids: string[];
  labels: string[];
  firstCopies: number[];
  givenFolds: { value: string; where: string }[];
}

export function columnsOfKind<Kind>(names: Iterable<string>, kind: Kind): Record<string, Kind> {
  return Object.fromEntries(Array.from(names, (name) => [name, kind]));
}

/** Checks the sources and streams them, in order, into one `examples.arrow`. */
export async function writeExamples(
  path: string,
  description: ClassifyColumns,
  sources: readonly Source[],
): Promise<{ training: TrainingRows; notes: string[] }> {
  const training: TrainingRows = { ids: [], labels: [], firstCopies: [], givenFolds: [] };
  const notes: string[] = [];
  const firstCopyOf = new Map<string, number>();
  let exampleCount = 0;

  async function* examplesOf({ path: file, split, foldColumn }: Source) {
    const labelled = split !== 'test';
    const names = [
      ...description.columns,
      ...(labelled ? [description.labelColumn] : []),
      ...(foldColumn ? [foldColumn] : []),
    ];
    const remarks = new Map<string, number>();
    const count = (remark: string) => remarks.set(remark, (remarks.get(remark) ?? 0) + 1);
    const start = exampleCount;

    for await (const row of readSourceRows(file, description.idColumn, names)) {
      const derive = <T>(makers: Record<string, (cell: typeof row.cell) => T>) =>
        Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(row.cell)]));
      const texts = derive(description.texts);
      const key = createHash('sha256').update(JSON.stringify(texts)).digest('base64');
      const firstCopy = firstCopyOf.get(key) ?? exampleCount;
      firstCopyOf.set(key, firstCopy);
      exampleCount++;

      const label = labelled ? at(description.labelNames, labelOf(row, description)) : null;
      if (label !== null) count(`labelled ${label}`);
      for (const column of description.columns) if (row.cell(column) === '') count(`with an empty ${column}`);
      if (split === 'extra' && firstCopy < training.ids.length) count('repeating a training row, left out of its fold');
      if (split === 'train' && label !== null) {
        training.ids.push(row.id);
        training.labels.push(label);
        training.firstCopies.push(firstCopy);
        if (foldColumn) training.givenFolds.push({ value: row.cell(foldColumn), where: row.where });
      }
      yield { id: row.id, split, label, firstCopy, ...texts, ...derive(description.features) };
    }
    const details = [...remarks].sort().map(([remark, rows]) => `; ${formatCount(rows)} ${remark}`);
    notes.push(`${basename(file)}: ${counted(exampleCount - start, 'row')}${details.join('')}.`);
  }

  async function* examples() {
    for (const source of sources) yield* examplesOf(source);
  }

  const schema: Record<string, 'text' | 'text?' | 'int32' | 'float32'> = {
    ...EXAMPLE_COLUMNS,
    ...columnsOfKind(Object.keys(description.texts), 'text' as const),
    ...columnsOfKind(Object.keys(description.features), 'float32' as const),
  };
  await writeArrow(path, { schema }, toBatches(schema, examples()));
  return { training, notes };
}
