import { MedalistError } from '@medalist/core';
import { closest } from 'fastest-levenshtein';
import type { Cell } from './json-text.ts';

/** One column of a user's file. */
export interface Column {
  readonly kind: 'text' | 'integer' | 'number';
  /** Its name in the file, where that is not its key. */
  readonly header?: string;
  /** An empty cell gives `null` instead of an error. */
  readonly nullable?: boolean;
  /** A file without this column gives `undefined` instead of an error. */
  readonly optional?: boolean;
  /** A list or an object gives its JSON text instead of an error. */
  readonly nested?: boolean;
}

export type Columns = Readonly<Record<string, Column>>;

type WhenSet<C, Flag extends keyof Column, T> = Flag extends keyof C ? (true extends C[Flag] ? T : never) : never;
type ValueOfKind = { text: string; integer: number; number: number };

export type Values<C extends Columns> = {
  -readonly [Key in keyof C]:
    ValueOfKind[C[Key]['kind']] | WhenSet<C[Key], 'nullable', null> | WhenSet<C[Key], 'optional', undefined>;
};

export type NamedColumn = Column & { readonly key: string; readonly header: string };

/** A row before conversion: one cell per declared column, `undefined` where the file lacks the column. */
export interface RawRow {
  cells: unknown[];
  position: number;
}

/** A row with every column of its file. */
export interface WholeRow {
  names: readonly string[];
  cells: Cell[];
}

/** One file format. Rows come in batches. `columns` also finds a CSV file's header. */
export interface Reader {
  /** What a row's position counts. */
  unit: 'line' | 'row';
  readNames(path: string, columns: readonly NamedColumn[]): Promise<string[]>;
  readDeclared(path: string, columns: readonly NamedColumn[]): AsyncIterable<RawRow[]>;
  readWhole(path: string, columns: readonly NamedColumn[]): AsyncIterable<WholeRow[]>;
}

export function nameColumns(columns: Columns): NamedColumn[] {
  return Object.entries(columns).map(([key, column]) => ({ ...column, key, header: column.header ?? key }));
}

/** A value as messages quote it: short, with control characters visible. */
export function quote(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function normaliseName(name: string): string {
  return name.trim().normalize('NFC').toLowerCase();
}

/** Each column's index among a file's names, or -1. Names that are not asked for may repeat. */
export function locateColumns(names: readonly string[], columns: readonly NamedColumn[], where: string): number[] {
  const normalised = names.map(normaliseName);
  return columns.map(({ header }) => {
    const wanted = normaliseName(header);
    const [first, last] = [normalised.indexOf(wanted), normalised.lastIndexOf(wanted)];
    if (first === last) return first;
    throw new MedalistError(
      'input',
      `${where}: columns ${first + 1} and ${last + 1} are both named ${quote(header)}, letter case and spaces aside. ` +
        'Rename or remove one.',
    );
  });
}

/** Throws unless every required column is among a file's names. */
export function requireColumns(names: readonly string[], columns: readonly NamedColumn[], where: string): void {
  const present = new Set(names.map(normaliseName));
  const missing = columns.find(({ header, optional }) => !optional && !present.has(normaliseName(header)));
  if (!missing) return;

  const claimed = new Set(columns.map(({ header }) => normaliseName(header)));
  const spare = new Map(names.map((name) => [normaliseName(name), name]));
  for (const name of ['', ...claimed]) spare.delete(name);
  const nearest = spare.size > 0 ? spare.get(closest(normaliseName(missing.header), [...spare.keys()])) : undefined;
  const found = names.slice(0, 12).map(quote).join(', ') + (names.length > 12 ? ', …' : '');
  throw new MedalistError(
    'input',
    `${where}: no column ${quote(missing.header)} among ${found || 'no columns'}. ` +
      (nearest === undefined ? '' : `The nearest is ${quote(nearest)}. `) +
      'Correct the name, or add the column.',
  );
}
