import { at } from '@medalist/core';
import type { Data } from 'apache-arrow';
import { cellReader } from './arrow-cells.ts';
import { readArrowSchema, readRecordBatches, unreadableArrow } from './arrow-file.ts';
import { columnarReader } from './columnar-reader.ts';

/** The library checks a batch's layout as it reads it, and its values not at all. */
function explainedReader(data: Data, path: string) {
  const read = cellReader(data);
  return (row: number) => {
    try {
      return read(row);
    } catch (cause) {
      throw unreadableArrow(path, cause);
    }
  };
}

/** A user's Arrow file, whatever the width and encoding of its columns. */
export const arrowReader = columnarReader({
  readNames: async (path) => (await readArrowSchema(path)).names,
  async *readBlocks(path) {
    for await (const { numRows, data } of readRecordBatches(path)) {
      yield { rowCount: numRows, column: (index) => Promise.resolve(explainedReader(at(data.children, index), path)) };
    }
  },
});
