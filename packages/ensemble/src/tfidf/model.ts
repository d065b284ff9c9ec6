import { at } from '@medalist/core';
import type { Target } from '@medalist/data';
import type { Linear } from './solver.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface TextRows {
  /** `fields[field][row]`. Each field has its own features. */
  fields: readonly (readonly string[])[];
  /** Each row's group. Each group gets a model of its own. */
  groups?: readonly string[];
}

/** One target's linear model. */
export interface Head extends Linear {
  /** Which of the target's outputs it gives: the labels that its training rows have. */
  outputs: readonly number[];
}

/** The model of one group, or of all rows. */
export interface Part {
  vocabularies: readonly Vocabulary[];
  /** One for each target; null where none of the rows has its label. */
  heads: readonly (Head | null)[];
}

export interface TfidfModel {
  targets: readonly Target[];
  fieldCount: number;
  /** Fitted on all rows. It answers wherever no group's model can. */
  overall: Part;
  groups: ReadonlyMap<string, Part>;
}

export function countRows({ fields, groups }: TextRows): number {
  const lengths = [...fields, ...(groups ? [groups] : [])].map(({ length }) => length);
  if (fields.length === 0 || new Set(lengths).size > 1) {
    throw new RangeError(`Rows need a field, and fields and groups of one length, but have [${lengths.join(', ')}].`);
  }
  return at(lengths, 0);
}

/** The rows that share each key, in order of first appearance. */
export function rowsByKey<Key>(keys: readonly Key[]): Map<Key, number[]> {
  const rowsOfKey = new Map<Key, number[]>();
  keys.forEach((key, row) => {
    const rows = rowsOfKey.get(key) ?? [];
    rows.push(row);
    rowsOfKey.set(key, rows);
  });
  return rowsOfKey;
}
