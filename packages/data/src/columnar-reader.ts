import { locateColumns, type Reader, requireColumns } from './columns.ts';
import type { Cell } from './json-text.ts';

const ROWS_PER_STEP = 1024;

/** An Arrow record batch or a Parquet row group. */
export interface Block {
  rowCount: number;
  /** Decodes one column, and gives its cell in any row. */
  column(index: number): Promise<(row: number) => Cell>;
}

export interface ColumnarFormat {
  readNames: (path: string) => Promise<string[]>;
  readBlocks: (path: string) => AsyncIterable<Block>;
}

function* inSteps<T>(rowCount: number, makeRow: (row: number) => T): Generator<T[]> {
  for (let start = 0; start < rowCount; start += ROWS_PER_STEP) {
    yield Array.from({ length: Math.min(ROWS_PER_STEP, rowCount - start) }, (_, row) => makeRow(start + row));
  }
}

/** Rows from a format that stores columns. Only the columns asked for are decoded. */
export function columnarReader({ readNames, readBlocks }: ColumnarFormat): Reader {
  return {
    unit: 'row',
    readNames,
    async *readDeclared(path, columns) {
      const names = await readNames(path);
      const indices = locateColumns(names, columns, path);
      requireColumns(names, columns, path);
      let position = 0;
      for await (const block of readBlocks(path)) {
        const readers = await Promise.all(indices.map(async (index) => (index < 0 ? undefined : block.column(index))));
        yield* inSteps(block.rowCount, (row) => ({ cells: readers.map((read) => read?.(row)), position: ++position }));
      }
    },
    async *readWhole(path) {
      const names = await readNames(path);
      for await (const block of readBlocks(path)) {
        const readers = await Promise.all(names.map((_, index) => block.column(index)));
        yield* inSteps(block.rowCount, (row) => ({ names, cells: readers.map((read) => read(row)) }));
      }
    },
  };
}
