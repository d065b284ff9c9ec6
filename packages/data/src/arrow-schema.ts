import { Bool, type DataType, Field, Float32, Float64, Int32, List, Uint8, Utf8 } from 'apache-arrow';

/** Row i holds `values[offsets[i]]` to `values[offsets[i + 1] - 1]`. There is one more offset than rows. */
export interface ListColumn<T> {
  values: T;
  offsets: Int32Array;
}

/** How a column of each kind is held in memory. A kind that ends in `?` may hold nulls. */
export interface ColumnOfKind {
  text: readonly string[];
  int32: Int32Array;
  float32: Float32Array;
  float64: Float64Array;
  bool: readonly boolean[];
  'text?': readonly (string | null)[];
  'int32?': readonly (number | null)[];
  'float32?': readonly (number | null)[];
  'float64?': readonly (number | null)[];
  'bool?': readonly (boolean | null)[];
  'list<int32>': ListColumn<Int32Array>;
  'list<uint8>': ListColumn<Uint8Array>;
  'list<float32>': ListColumn<Float32Array>;
}

export type ArrowKind = keyof ColumnOfKind;
export type ArrowSchema = Readonly<Record<string, ArrowKind>>;
export type AnyColumn = ColumnOfKind[ArrowKind];
export type NumberArray = Int32Array | Uint8Array | Float32Array | Float64Array;

/** Some rows of a table, column by column. */
export type ArrowColumns<S extends ArrowSchema> = { -readonly [Name in keyof S]: ColumnOfKind[S[Name]] };

/** One row of a table. */
export type ArrowRow<S extends ArrowSchema> = {
  [Name in keyof S]: ColumnOfKind[S[Name]] extends ArrayLike<infer Cell> ? Cell : ArrayLike<number>;
};

interface Storage {
  type: () => DataType;
  /** The typed array of a kind whose values are held flat. */
  Flat?: new (length: number) => NumberArray;
}

const listOf = (item: DataType) => new List(new Field('item', item, true));

export const STORAGE: Readonly<Record<ArrowKind, Storage>> = {
  text: { type: () => new Utf8() },
  int32: { type: () => new Int32(), Flat: Int32Array },
  float32: { type: () => new Float32(), Flat: Float32Array },
  float64: { type: () => new Float64(), Flat: Float64Array },
  bool: { type: () => new Bool() },
  'text?': { type: () => new Utf8() },
  'int32?': { type: () => new Int32() },
  'float32?': { type: () => new Float32() },
  'float64?': { type: () => new Float64() },
  'bool?': { type: () => new Bool() },
  'list<int32>': { type: () => listOf(new Int32()), Flat: Int32Array },
  'list<uint8>': { type: () => listOf(new Uint8()), Flat: Uint8Array },
  'list<float32>': { type: () => listOf(new Float32()), Flat: Float32Array },
};

export const isNullable = (kind: ArrowKind) => kind.endsWith('?');
export const isList = (kind: ArrowKind) => kind.startsWith('list<');

/** Copies runs of numbers end to end. */
export function joinLists<T extends NumberArray>(
  lists: readonly ArrayLike<number>[],
  Flat: new (length: number) => T,
): ListColumn<T> {
  const values = new Flat(lists.reduce((total, list) => total + list.length, 0));
  const offsets = new Int32Array(lists.length + 1);
  let end = 0;
  lists.forEach((list, index) => {
    values.set(list, end);
    offsets[index + 1] = end += list.length;
  });
  return { values, offsets };
}
