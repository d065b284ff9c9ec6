import { at, MedalistError, messageOf } from '@medalist/core';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { type Block, columnarReader } from './columnar-reader.ts';
import { explainFileError } from './file-errors.ts';
import { seekableFile } from './input-file.ts';
import { asStored, parquetCell } from './parquet-cells.ts';
import { formatTimestamp } from './scaled-integers.ts';

/** For Spark's INT96 timestamps, which have no annotation for `asStored` to remove. */
const parsers = { timestampFromNanoseconds: (nanoseconds: bigint) => formatTimestamp(nanoseconds, 9) };

async function explained<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    const fileError = explainFileError(cause, path);
    if (fileError instanceof MedalistError) throw fileError;
    const remedy = 'Copy it again, or write it again, in Python with DataFrame.to_parquet or write_parquet.';
    throw new MedalistError('input', `${path}: cannot be read as Parquet (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

function openParquet(path: string) {
  return explained(path, async () => {
    const file = await asyncBufferFromFile(await seekableFile(path));
    const metadata = await parquetMetadataAsync(file);
    const columns = parquetSchema(metadata).children;
    return { file, columns, metadata: { ...metadata, schema: metadata.schema.map(asStored) } };
  });
}

async function* readRowGroups(path: string): AsyncGenerator<Block> {
  const { file, columns, metadata } = await openParquet(path);
  for (const group of metadata.row_groups) {
    // As a file of one row group, so that the library does not go through all the others for each.
    const source = {
      file,
      compressors,
      parsers,
      metadata: { ...metadata, row_groups: [group], num_rows: group.num_rows },
    };
    yield {
      rowCount: Number(group.num_rows),
      async column(index) {
        const column = at(columns, index);
        const { name } = column.element;
        const rows = await explained(path, () => parquetReadObjects({ ...source, columns: [name], utf8: false }));
        return (row) => parquetCell(at(rows, row)[name], column);
      },
    };
  }
}

export const parquetReader = columnarReader({
  readNames: async (path) => (await openParquet(path)).columns.map(({ element }) => element.name),
  readBlocks: readRowGroups,
});
