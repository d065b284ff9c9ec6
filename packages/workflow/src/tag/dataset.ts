// A run's documents, in `examples.arrow` and in memory.
import { at, MedalistError } from '@medalist/core';
import { entitiesOf, type ListColumn, readArrow, toBatches, wordsOf, writeArrow } from '@medalist/data';
import type { WordLabels } from '@medalist/tasks';
import { withUniqueIds } from '../classify/source-rows.ts';
import { readFolds } from '../run/folds.ts';
import type { RunFiles } from '../run/layout.ts';
import type { Documents, TagDocument } from './description.ts';
import { classesOf, type EntityTypes, OUTSIDE, readTypes } from './types.ts';

const SCHEMA = {
  id: 'text',
  split: 'text',
  firstCopy: 'int32',
  text: 'text',
  starts: 'list<int32>',
  ends: 'list<int32>',
  classes: 'list<int32>',
  begins: 'list<uint8>',
  labelsUnscored: 'bool',
} as const;

/** A validation file's documents are the last of `train`. */
export type SplitName = 'train' | 'extra' | 'test';

/** Training, extra and test documents, in that order. */
export interface TagDataset extends EntityTypes {
  documents: TagDocument[];
  /** Null for a test document. */
  labels: (WordLabels | null)[];
  split: readonly string[];
  /** The first document with the same words. */
  firstCopy: Int32Array;
  /** For the training documents. */
  foldOfRow: Int32Array;
}

/** All of a source's documents. Unless they must be `labelled`, their tags are dropped. */
export async function collect(source: string, given: Documents, labelled: boolean): Promise<TagDocument[]> {
  const documents: TagDocument[] = [];
  for await (const document of withUniqueIds(source, given)) {
    if (labelled && document.tags?.length !== document.starts.length) {
      throw new MedalistError('input', `${document.where} needs a label for each token. Add them, or leave it out.`);
    }
    documents.push(labelled ? document : { ...document, tags: null });
  }
  return documents;
}

export function findFirstCopies(documents: readonly TagDocument[]): number[] {
  const firstOf = new Map<string, number>();
  return documents.map((document, row) => {
    const key = JSON.stringify(wordsOf(document));
    if (!firstOf.has(key)) firstOf.set(key, row);
    return firstOf.get(key) ?? row;
  });
}

function toLabels({ tags, labelsUnscored }: TagDocument, known: EntityTypes): WordLabels {
  const names = classesOf(known);
  const entities = entitiesOf(tags ?? []);
  const [classes, begins] = [new Int32Array(tags?.length ?? 0), new Uint8Array(tags?.length ?? 0)];
  for (const { type, firstWord, endWord } of entities) {
    classes.fill(names.indexOf(type), firstWord, endWord);
    begins[firstWord] = 1;
  }
  const hasUnscored = entities.some(({ type }) => known.unscoredTypes.includes(type));
  return { classes, begins, labelsUnscored: labelsUnscored ?? hasUnscored };
}

export async function writeDocuments(
  path: string,
  rows: readonly { document: TagDocument; split: SplitName; firstCopy: number }[],
  known: EntityTypes,
): Promise<void> {
  const cells = rows.map(({ document, split, firstCopy }) => {
    const { id, text, starts, ends } = document;
    return { id, split, firstCopy, text, starts, ends, ...toLabels(document, known) };
  });
  await writeArrow(path, { schema: SCHEMA }, toBatches(SCHEMA, cells));
}

export function listAt<Values extends { subarray(start: number, end: number): Values }>(
  { values, offsets }: ListColumn<Values>,
  row: number,
): Values {
  return values.subarray(at(offsets, row), at(offsets, row + 1));
}

export async function readTagDataset(run: RunFiles): Promise<TagDataset> {
  const known = await readTypes(run);
  const { columns } = await readArrow(run.examples, SCHEMA);
  const { id: ids, split, firstCopy } = columns;
  const labels = split.map((name, row): WordLabels | null => {
    const own = { classes: listAt(columns.classes, row), begins: listAt(columns.begins, row) };
    return name === 'test' ? null : { ...own, labelsUnscored: at(columns.labelsUnscored, row) };
  });
  const tagNames = classesOf(known).map((name) => (name === OUTSIDE ? [name, name] : [`I-${name}`, `B-${name}`]));
  const documents = ids.map((id, row): TagDocument => {
    const own = labels[row];
    return {
      ...{ id, where: split[row] === 'train' ? id : `${id} (${at(split, row)})`, text: at(columns.text, row) },
      ...{ starts: listAt(columns.starts, row), ends: listAt(columns.ends, row) },
      tags: own ? Array.from(own.classes, (label, word) => at(at(tagNames, label), at(own.begins, word))) : null,
      labelsUnscored: own?.labelsUnscored ?? false,
    };
  });
  return { ...known, documents, labels, split, firstCopy, foldOfRow: await readFolds(run.folds) };
}

export const rowsOfSplit = ({ split }: TagDataset, name: SplitName) =>
  [...split.keys()].filter((row) => split[row] === name);

export const documentsAt = ({ documents }: TagDataset, rows: readonly number[]) =>
  rows.map((row) => at(documents, row));

/** The documents that some folds validate on, in the order of their file. */
export const validatedRows = ({ foldOfRow }: TagDataset, folds: readonly number[]) =>
  [...foldOfRow.keys()].filter((row) => folds.includes(at(foldOfRow, row)));
