import { finished } from 'node:stream/promises';
import { MedalistError } from '@medalist/core';
import { CsvError, Parser } from 'csv-parse';
import { locateColumns, type NamedColumn, type Reader, requireColumns } from './columns.ts';
import { type CsvHeader, findHeader } from './csv-header.ts';
import { lineTooLong, MAX_LINE_CHARACTERS } from './limits.ts';
import { LINE_BREAK, readText } from './text-file.ts';

const HEADER_SEARCH_CHARS = 1 << 16;

interface ParsedRecord {
  record: string[];
  raw: string;
}

interface CsvRecord {
  cells: string[];
  /** The line on which the record starts. */
  line: number;
}

function quoteError(path: string, line: number): MedalistError {
  return new MedalistError(
    'input',
    `${path}, line ${line}: a quote opens a cell in this row and is not closed at the cell's end. ` +
      'Put the whole cell in quotes, and double each quote inside it: "a 5"" nail".',
  );
}

/**
 * With relaxed quotes, an unclosed quote runs on to the next quote in the file and can swallow whole rows. The parser
 * then leaves the opening quote in the cell, which tells it from a cell whose text really starts with one.
 */
function isBadlyQuoted(cell: string, raw: string): boolean {
  return cell.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

/** The records of each piece of text, from the header on. */
async function* parseRecords(
  text: AsyncIterable<string>,
  header: CsvHeader,
  path: string,
): AsyncGenerator<CsvRecord[]> {
  const parsed: ParsedRecord[] = [];
  // A failing stream drops the records that it has buffered, and with them the line of the failure.
  class CollectingParser extends Parser {
    override push(record: ParsedRecord | null): boolean {
      if (record === null) return super.push(null);
      parsed.push(record);
      return true;
    }
  }
  // Counted here because the parser counts a CRLF inside quotes as two lines.
  let line = header.line;
  const takeRecords = () =>
    parsed.splice(0).map(({ record: cells, raw }) => {
      if (cells.some((cell) => isBadlyQuoted(cell, raw))) throw quoteError(path, line);
      const record = { cells, line };
      line += raw.match(LINE_BREAK)?.length ?? 0;
      return record;
    });

  const parser = new CollectingParser({ ...header.dialect, raw: true }).resume();
  const failure = finished(parser).catch((error: unknown) => error);
  // The parser's own limit counts only what is inside cells, so a row of separators would pass it.
  let rowCharacters = 0;
  try {
    for await (const piece of text) {
      const failed = await new Promise((resolve) => parser.write(piece, resolve));
      rowCharacters = parsed.length > 0 ? 0 : rowCharacters + piece.length;
      if (rowCharacters > MAX_LINE_CHARACTERS) {
        throw lineTooLong(`${path}, line ${line}`, 'Look for a quote in this row that is never closed.');
      }
      yield takeRecords();
      if (failed) break;
    }
    parser.end();
    const error = await failure;
    yield takeRecords();
    if (error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED') throw quoteError(path, line);
    if (error instanceof Error) throw error;
  } finally {
    parser.destroy();
  }
}

function checkRecord({ cells, line }: CsvRecord, { names }: CsvHeader, path: string): void {
  // A header may end in separators that its rows lack.
  const namedCount = names.findLastIndex((name) => name.trim() !== '') + 1;
  if (cells.length < namedCount || cells.length > names.length) {
    const remedy =
      cells.length > names.length
        ? 'Put quotes around a cell that holds the separator, or remove the extra cells.'
        : 'Put quotes around a cell that holds a line break, add the missing cells, or remove the line.';
    throw new MedalistError(
      'input',
      `${path}, line ${line}: the header has ${names.length} cells and this row has ${cells.length}. ${remedy}`,
    );
  }
  if (namedCount > 1 && cells.every((cell, index) => cell.trim() === names[index]?.trim())) {
    throw new MedalistError('input', `${path}, line ${line}: the header appears again. Remove this line.`);
  }
}

async function readStart(text: AsyncGenerator<string, void>): Promise<string> {
  let start = '';
  while (start.length < HEADER_SEARCH_CHARS) {
    const piece = await text.next();
    if (piece.done) break;
    start += piece.value;
  }
  return start;
}

/** The rows under the header, with the header's names and the place of each declared column among them. */
async function* readRecords(path: string, columns: readonly NamedColumn[]) {
  const text = readText(path);
  try {
    const start = await readStart(text);
    const header = findHeader(start, columns, path);
    const where = `${path}, line ${header.line}`;
    const indices = locateColumns(header.names, columns, where);
    requireColumns(header.names, columns, where);

    async function* fromHeader() {
      yield start.slice(header.charStart);
      yield* text;
    }
    for await (const parsed of parseRecords(fromHeader(), header, path)) {
      const records = parsed.filter(
        ({ line, cells }) => line !== header.line && cells.some((cell) => cell.trim() !== ''),
      );
      for (const record of records) checkRecord(record, header, path);
      yield { names: header.names, indices, records };
    }
  } finally {
    await text.return();
  }
}

export const csvReader: Reader = {
  unit: 'line',
  async readNames(path, columns) {
    const text = readText(path);
    try {
      return findHeader(await readStart(text), columns, path).names;
    } finally {
      await text.return();
    }
  },
  async *readDeclared(path, columns) {
    for await (const { indices, records } of readRecords(path, columns)) {
      yield records.map(({ cells, line }) => ({
        cells: indices.map((index) => (index < 0 ? undefined : cells[index])),
        position: line,
      }));
    }
  },
  async *readWhole(path, columns) {
    for await (const { names, records } of readRecords(path, columns)) {
      yield records.map(({ cells }) => ({ names, cells: names.map((_, index) => cells[index] ?? '') }));
    }
  },
};
