// What the writers behind `appendColumns` are given.
import { at, MedalistError } from '@medalist/core';
import { quote, type WholeRow } from './columns.ts';
import { type Cell, JsonText, listCell } from './json-text.ts';

export type AddedCell = string | number | readonly string[] | JsonText | null;
type AddedRow = readonly AddedCell[];

/** The added cells, computed chunk by chunk as a writer takes them. */
export class RowQueue {
  takenCount = 0;
  #waiting: AddedRow[] = [];
  #next = 0;
  readonly #chunks: AsyncGenerator<readonly AddedRow[], void>;
  readonly #input: string;

  constructor(chunks: AsyncGenerator<readonly AddedRow[], void>, input: string) {
    this.#chunks = chunks;
    this.#input = input;
  }

  /** Computes and queues one more chunk, if there is one. */
  async lookAhead(): Promise<readonly AddedRow[] | undefined> {
    const chunk = await this.#chunks.next();
    if (chunk.done) return undefined;
    if (this.#next > 0) this.#waiting = this.#waiting.slice(this.#next);
    this.#next = 0;
    for (const row of chunk.value) this.#waiting.push(row);
    return chunk.value;
  }

  async take(rowCount: number): Promise<AddedRow[]> {
    while (this.#waiting.length - this.#next < rowCount) if (!(await this.lookAhead())) throw this.#changed();
    this.takenCount += rowCount;
    return this.#waiting.slice(this.#next, (this.#next += rowCount));
  }

  /** Call before the output is complete: the checks at the input's end may still fail. */
  async finish(): Promise<void> {
    if (this.#next < this.#waiting.length || (await this.lookAhead())) throw this.#changed();
  }

  async close(): Promise<void> {
    await this.#chunks.return();
  }

  #changed(): MedalistError {
    return new MedalistError('input', `${this.#input} changed while it was read. Try again once it is complete.`);
  }
}

export interface Appending {
  input: string;
  output: string;
  inputNames: readonly string[];
  /** What the output calls each of `inputNames`. */
  keptNames: readonly string[];
  added: readonly string[];
  /** Reads the input from its start. */
  readWhole: () => AsyncIterable<WholeRow[]>;
  computed: RowQueue;
}

export function toCell(cell: AddedCell): Cell {
  return typeof cell === 'object' && cell !== null && !(cell instanceof JsonText) ? listCell(cell) : cell;
}

/** For each cell of a row, the index of its column in `inputNames`. Only JSON rows differ from one another. */
export function createPlacer(inputNames: readonly string[]): (row: WholeRow) => readonly number[] {
  const inOrder = inputNames.map((_, index) => index);
  const indexOf = new Map(inputNames.map((name, index) => [name, index]));
  return ({ names }) =>
    names.length === inputNames.length && names.every((name, index) => name === inputNames[index])
      ? inOrder
      : names.map((name) => indexOf.get(name) ?? -1);
}

/** The input's rows with one cell for each of `inputNames`: null for a key that a JSON row leaves out. */
export async function* readAligned({ inputNames, readWhole }: Appending): AsyncGenerator<Cell[][]> {
  const place = createPlacer(inputNames);
  for await (const rows of readWhole()) {
    yield rows.map((row) => {
      const cells = inputNames.map((): Cell => null);
      place(row).forEach((column, index) => (cells[column] = at(row.cells, index)));
      return cells;
    });
  }
}

/** `keptNames` for a format whose columns are found by name. Spreadsheets often end in several unnamed columns. */
export function distinctNames({ input, keptNames }: Appending): string[] {
  const hasManyUnnamed = keptNames.filter((name) => name.trim() === '').length > 1;
  const names = keptNames.map((name, index) => (hasManyUnnamed && name.trim() === '' ? `column ${index + 1}` : name));
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      throw new MedalistError('input', `${input}: two columns are named ${quote(name)}. Rename one, or write a .csv.`);
    }
    seen.add(name);
  }
  return names;
}
