// Chooses an Arrow type for a column of cells: one that holds every cell exactly, or else text.
import { Bool, type Data, type DataType, Field, Float64, Int64, List, makeBuilder, Utf8 } from 'apache-arrow';
import { z } from 'zod';
import { type Cell, cellToText, JsonText } from './json-text.ts';

/** In order of preference. */
const KINDS = ['bool', 'int64', 'float64', 'list<text>'] as const;
type Kind = (typeof KINDS)[number];

const INTEGER = /^-?\d+$/;
const textList = z.array(z.string().nullable());

/** The cell as a value of `kind`, or undefined if it is not one. */
function convert(cell: Exclude<Cell, null>, kind: Kind): unknown {
  if (kind === 'bool') return typeof cell === 'boolean' ? cell : undefined;
  const isJson = cell instanceof JsonText;
  if (kind === 'list<text>')
    return isJson && cell.isNested ? textList.safeParse(JSON.parse(cell.text)).data : undefined;
  if (typeof cell === 'number') return kind === 'float64' ? cell : undefined;
  if (typeof cell !== 'bigint' && !(isJson && !cell.isNested)) return undefined;
  const text = cellToText(cell);
  if (kind === 'int64')
    return INTEGER.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : undefined;
  return fitsFloat(text) ? Number(text) : undefined;
}

/** Up to 17 digits is how programs write a float. More digits, or a larger integer, would be rounded. */
function fitsFloat(text: string): boolean {
  if (INTEGER.test(text)) return Number.isSafeInteger(Number(text));
  const digits = text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  return digits.length <= 17 && Number.isFinite(Number(text));
}

function typeOf(kind: Kind | undefined): DataType {
  switch (kind) {
    case 'bool':
      return new Bool();
    case 'int64':
      return new Int64();
    case 'float64':
      return new Float64();
    case 'list<text>':
      return new List(new Field('item', new Utf8(), true));
    case undefined:
      return new Utf8();
  }
}

/** Sees a column's cells, then encodes them. */
export class ColumnEncoder {
  /** The kinds that hold every cell seen. Undefined until one is not null. */
  #kinds: readonly Kind[] | undefined;

  get hasValue(): boolean {
    return this.#kinds !== undefined;
  }

  get type(): DataType {
    return typeOf(this.#kinds?.[0]);
  }

  see(cell: Cell): void {
    if (cell !== null) this.#kinds = (this.#kinds ?? KINDS).filter((kind) => convert(cell, kind) !== undefined);
  }

  encode(cells: readonly Cell[]): Data {
    const kind = this.#kinds?.[0];
    const builder = makeBuilder({ type: this.type, nullValues: [null] });
    for (const cell of cells) {
      if (cell === null) {
        builder.append(null);
        continue;
      }
      const value = kind ? convert(cell, kind) : cellToText(cell);
      if (value === undefined) throw new TypeError(`A column of ${kind} cannot hold ${cellToText(cell)}.`);
      builder.append(value);
    }
    return builder.finish().flush() as Data;
  }
}
