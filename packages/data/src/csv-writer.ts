import { extname } from 'node:path';
import { MedalistError, writeWhole } from '@medalist/core';
import { type Options, stringify } from 'csv-stringify/sync';
import { DECIMAL } from './cells.ts';

export type CsvRow = readonly (string | number | null)[];
type CsvRows = Iterable<CsvRow> | AsyncIterable<CsvRow>;

const ROWS_PER_WRITE = 1024;

/** What a spreadsheet reads as a formula, also after white space or in full-width signs (OWASP, "CSV Injection"). */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

async function* formatRows(path: string, table: { header: readonly string[]; rows: CsvRows }, options: Options) {
  const { header, rows } = table;
  // Readers take a bare CR for a line break, and skip a row that is one unquoted empty cell.
  const format = { ...options, quoted_match: /\r/, quoted_empty: header.length === 1 };
  yield stringify([header], format);
  const formatBody = (body: CsvRow[]) => stringify(body, { ...format, bom: false });
  const pending: CsvRow[] = [];
  let count = 0;
  for await (const row of rows) {
    count++;
    if (row.length !== header.length) {
      throw new RangeError(`Row ${count} for ${path} has ${row.length} cells under a header of ${header.length}.`);
    }
    if (row.some((cell) => typeof cell === 'number' && !Number.isFinite(cell))) {
      throw new MedalistError('run', `${path} was not written: row ${count} holds a number that is not finite.`);
    }
    if (pending.push(row) === ROWS_PER_WRITE) yield formatBody(pending.splice(0));
  }
  yield formatBody(pending);
}

/**
 * Writes a UTF-8 CSV file whole or not at all. It is for programs, such as a competition's scorer: text is copied
 * exactly, so that ids still match, and `null` is an empty cell.
 */
export async function writeCsv(path: string, header: readonly string[], rows: CsvRows): Promise<void> {
  await writeWhole(path, formatRows(path, { header, rows }, {}));
}

/** The library's own `escape_formulas` would also turn the text "-1.5" into one that is no longer a number. */
function keepAsText(text: string): string {
  return FORMULA.test(text) && !DECIMAL.test(text.trim()) ? `'${text}` : text;
}

/**
 * Writes a CSV file for people, whole or not at all; a path that ends in .tsv gets tabs. A byte order mark makes Excel
 * read it as UTF-8, and text that a spreadsheet would run as a formula gets a leading apostrophe.
 */
export async function writeSpreadsheet(path: string, header: readonly string[], rows: CsvRows): Promise<void> {
  const delimiter = extname(path).toLowerCase() === '.tsv' ? '\t' : ',';
  await writeWhole(path, formatRows(path, { header, rows }, { bom: true, delimiter, cast: { string: keepAsText } }));
}
