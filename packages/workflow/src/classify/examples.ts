// Writes `examples.arrow` from a user's files.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { type ArrowSchema, type Target, toBatches, writeArrow } from '@medalist/data';
import { counted, formatCount } from '../cli/format.ts';
import type { FoldedRows } from '../run/folds.ts';
import type { Classification, TargetDescription } from './description.ts';
import { labelText, namesIn, reported, sortLabels } from './labels.ts';
import { readSourceRows } from './source-rows.ts';

/** The columns of `examples.arrow` that come before an app's labels, texts and features. */
export const EXAMPLE_COLUMNS = {
  id: 'text',
  split: 'text',
  /** The index of the first example with the same texts. */
  firstCopy: 'int32',
} as const satisfies ArrowSchema;

export const labelColumn = ({ name }: { name: string }, index: number) => (index === 0 ? 'label' : `label_${name}`);

export interface Source {
  path: string;
  /** Rows of a `valid` file are stored as the last training rows. `unlabelled` takes the rows that have no label. */
  role: 'train' | 'valid' | 'extra' | 'test' | 'unlabelled';
  foldColumn?: string | null;
}

/** What choosing folds needs, one entry per training row. */
export interface TrainingRows extends Omit<FoldedRows, 'strata'> {
  /** The first target that the run predicts, and its labels. */
  kind: Target['kind'];
  labels: (string | null)[];
}

export function columnsOfKind<Kind>(names: Iterable<string>, kind: Kind): Record<string, Kind> {
  return Object.fromEntries(Array.from(names, (name) => [name, kind]));
}

/** More than this many mean that the column holds ids or free text. */
const MAX_LABELS = 5000;
/** With more labels than this, a note gives their number and the extremes. */
const MAX_LISTED_LABELS = 8;

function describeBalance(counts: ReadonlyMap<string, number>): string[] {
  const describe = (name: string) => `${formatCount(counts.get(name) ?? 0)} labelled ${name}`;
  const names = sortLabels(counts.keys());
  if (names.length <= MAX_LISTED_LABELS) return names.map(describe);
  names.sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
  return [`${names.length} labels, from ${describe(at(names, 0))} down to ${describe(at(names, names.length - 1))}`];
}

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function toTarget(target: TargetDescription, found: ReadonlySet<string>): Target {
  return { name: target.name, kind: target.kind ?? 'class', labelNames: target.labelNames ?? sortLabels(found) };
}

/** Checks the sources and streams them, in order, into one file. */
export async function writeExamples<Config>(
  path: string,
  description: Classification<Config>,
  { sources, config }: { sources: readonly Source[]; config: Config },
): Promise<{ training: TrainingRows; targets: Target[]; notes: string[] }> {
  const { targets, features = {} } = description;
  const main = targets.indexOf(at(reported(targets), 0));
  const { kind: mainKind = 'class' } = at(targets, main);
  const training: TrainingRows = {
    ids: [],
    kind: mainKind,
    labels: [],
    firstCopies: [],
    givenFolds: [],
    validCount: 0,
  };
  const found = targets.map(() => new Set<string>());
  const notes: string[] = [];
  const firstCopyOf = new Map<string, number>();
  const hasUnlabelled = sources.some(({ role }) => role === 'unlabelled');
  let exampleCount = 0;

  function learnNames(labels: readonly (string | null)[], where: string): void {
    targets.forEach(({ name, kind }, index) => {
      for (const label of namesIn(at(labels, index), kind)) at(found, index).add(label);
      if (at(found, index).size <= MAX_LABELS) return;
      throw new MedalistError(
        'input',
        `${where}: "${name}" has over ${formatCount(MAX_LABELS)} different labels. Check that it is the right column.`,
      );
    });
  }

  async function* examplesOf({ path: file, role, foldColumn }: Source) {
    const labelled = role !== 'test';
    const wanted = { columns: description.columns.concat(foldColumn ?? []), targets: labelled ? targets : [] };
    const [balance, remarks] = [new Map<string, number>(), new Map<string, number>()];
    const [start, trainingBefore] = [exampleCount, training.ids.length];

    for await (const row of readSourceRows(file, description.idColumn, wanted)) {
      const labels = targets.map((target) => (labelled ? labelText(row, target) : null));
      if (labelled && labels.every((label) => label === null) !== (role === 'unlabelled')) {
        increment(remarks, `more without a label, ${hasUnlabelled ? 'to be pseudo-labelled' : 'set aside'}`);
        continue;
      }
      learnNames(labels, row.where);
      const texts = Object.entries(description.texts).map(([name, make]) => [name, make(row.cell, config)] as const);
      const key = createHash('sha256').update(JSON.stringify(texts)).digest('base64');
      const firstCopy = firstCopyOf.get(key) ?? exampleCount;
      firstCopyOf.set(key, firstCopy);
      const isCopy = firstCopy < exampleCount++;

      for (const name of namesIn(at(labels, main), mainKind)) increment(balance, name);
      for (const column of description.columns) if (!row.cell(column)) increment(remarks, `with an empty ${column}`);
      targets.forEach(({ name }, index) => labelled && labels[index] === null && increment(remarks, `without ${name}`));
      if (role === 'train' && isCopy) {
        const agrees = training.labels[firstCopy] === labels[main];
        increment(remarks, `repeating an earlier row${agrees ? '' : ' under another label'}`);
      } else if (labelled && firstCopy < trainingBefore) {
        const outcome = role === 'valid' ? 'which is left out of training' : 'left out of its fold';
        increment(remarks, `repeating a training row, ${outcome}`);
      }

      const id = role === 'valid' ? `valid-${row.id}` : row.id;
      if (role === 'train' || role === 'valid') {
        training.ids.push(id);
        training.labels.push(at(labels, main));
        training.firstCopies.push(firstCopy);
        if (role === 'valid') training.validCount++;
        if (foldColumn) training.givenFolds.push({ value: row.cell(foldColumn), where: row.where });
      }
      yield {
        ...{ id, split: role === 'valid' ? 'train' : role, firstCopy },
        ...Object.fromEntries(targets.map((target, index) => [labelColumn(target, index), at(labels, index)])),
        ...Object.fromEntries(texts),
        ...Object.fromEntries(Object.entries(features).map(([name, make]) => [name, make(row.cell)])),
      };
    }
    if (role === 'unlabelled') return;
    if (exampleCount === start) {
      throw new MedalistError('input', `${file}: no row has a label. Check that the label column is the right one.`);
    }
    const others = [...remarks].sort().map(([remark, rows]) => `${formatCount(rows)} ${remark}`);
    notes.push(
      `${basename(file)}: ${[counted(exampleCount - start, 'row'), ...describeBalance(balance), ...others].join('; ')}.`,
    );
  }

  async function* examples() {
    for (const source of sources) yield* examplesOf(source);
  }

  const schema: Record<string, 'text' | 'text?' | 'int32' | 'float32'> = {
    ...EXAMPLE_COLUMNS,
    ...columnsOfKind(targets.map(labelColumn), 'text?' as const),
    ...columnsOfKind(Object.keys(description.texts), 'text' as const),
    ...columnsOfKind(Object.keys(features), 'float32' as const),
  };
  const names = [EXAMPLE_COLUMNS, description.texts, features].flatMap(Object.keys).concat(targets.map(labelColumn));
  if (new Set(names).size < names.length) {
    throw new MedalistError('config', `Texts, features and targets need distinct names: ${names.join(', ')}.`);
  }
  await writeArrow(path, { schema }, toBatches(schema, examples()));
  const known = targets.map((target, index) => toTarget(target, at(found, index)));
  const empty = known.find(({ kind, labelNames }) => kind !== 'regression' && labelNames.length === 0);
  if (empty)
    throw new MedalistError('input', `${at(sources, 0).path}: no row has a label for "${empty.name}". Fill some in.`);
  return { training, targets: known, notes };
}
