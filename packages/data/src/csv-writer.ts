import { MedalistError, writeWhole } from '@medalist/core';
import { stringify } from 'csv-stringify/sync';

export type CsvRow = readonly (string | number | null)[];

const ROWS_PER_WRITE = 1024;

/**
 * Writes a UTF-8 CSV file whole or not at all. It is for programs, such as a competition's scorer: text is copied
 * exactly, so that ids still match, and `null` is an empty cell.
 */
export async function writeCsv(
  path: string,
  header: readonly string[],
  rows: Iterable<CsvRow> | AsyncIterable<CsvRow>,
): Promise<void> {
  // Readers take a bare CR for a line break, and skip a row that is one unquoted empty cell.
  const options = { quoted_match: /\r/, quoted_empty: header.length === 1 };
  async function* pieces() {
    const pending: CsvRow[] = [header];
    let count = 0;
    for await (const row of rows) {
      count++;
      if (row.length !== header.length) {
        throw new RangeError(`Row ${count} for ${path} has ${row.length} cells under a header of ${header.length}.`);
      }
      if (row.some((cell) => typeof cell === 'number' && !Number.isFinite(cell))) {
        throw new MedalistError('run', `${path} was not written: row ${count} holds a number that is not finite.`);
      }
      if (pending.push(row) === ROWS_PER_WRITE) yield stringify(pending.splice(0), options);
    }
    yield stringify(pending, options);
  }
  await writeWhole(path, pieces());
}
