import { at } from '@medalist/core';
import { cellReader } from './arrow-cells.ts';
import { readArrowSchema, readRecordBatches } from './arrow-file.ts';
import { columnarReader } from './columnar-reader.ts';

/** A user's Arrow file, whatever the width and encoding of its columns. */
export const arrowReader = columnarReader({
  readNames: async (path) => (await readArrowSchema(path)).names,
  async *readBlocks(path) {
    for await (const { numRows, data } of readRecordBatches(path)) {
      yield { rowCount: numRows, column: (index) => Promise.resolve(cellReader(at(data.children, index))) };
    }
  },
});
