import { MedalistError } from '@medalist/core';
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { type NamedColumn, normaliseName } from './columns.ts';
import { LINE_BREAK } from './text-file.ts';

const DELIMITERS = [',', '\t', ';', '|'];
const MAX_TITLE_LINES = 50;
/** A first line that tells Excel the separator. */
const SEPARATOR_HINT = /^"?sep=."?[\r\n]/i;

export interface CsvHeader {
  names: string[];
  line: number;
  /** Where the header starts in the text. */
  charStart: number;
  /** How the whole file is parsed. */
  dialect: Options;
}

function dialectOf(delimiter: string): Options {
  // Relaxed quotes let an unquoted cell hold a quote, as in 5" nail. The reader checks quoted cells and row widths.
  return { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_quotes: true, relax_column_count: true };
}

function firstRecord(text: string, dialect: Options): string[] {
  try {
    return parse(text, { ...dialect, to: 1 })[0] ?? [];
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}

function* candidates(start: string): Generator<CsvHeader> {
  const lineStarts = [0, ...Array.from(start.matchAll(LINE_BREAK), (match) => match.index + match[0].length)];
  for (const [index, charStart] of lineStarts.slice(0, MAX_TITLE_LINES + 1).entries()) {
    const text = start.slice(charStart);
    if (SEPARATOR_HINT.test(text)) continue;
    for (const delimiter of DELIMITERS) {
      let dialect = dialectOf(delimiter);
      let names = firstRecord(text, dialect);
      // In a file typed as `Id, Prompt, Answer`, the spaces belong to the separator.
      if (names.length > 1 && names.slice(1).every((name) => name.startsWith(' '))) {
        dialect = { ...dialect, delimiter: [`${delimiter} `, delimiter] };
        names = firstRecord(text, dialect);
      }
      if (names.some((name) => name.trim() !== '')) yield { names, line: index + 1, charStart, dialect };
    }
  }
}

/**
 * The line and separator, in the start of a file, that give the most declared names. The schema settles both, so
 * nothing is guessed from how often a character occurs.
 */
export function findHeader(start: string, columns: readonly NamedColumn[], path: string): CsvHeader {
  let best: { header: CsvHeader; matches: number } | undefined;
  for (const header of candidates(start)) {
    const names = new Set(header.names.map(normaliseName));
    const matches = columns.filter((column) => names.has(normaliseName(column.header))).length;
    const splitsBetter = header.line === best?.header.line && header.names.length > best.header.names.length;
    if (!best || matches > best.matches || (matches === best.matches && splitsBetter)) best = { header, matches };
    if (columns.length > 0 && best.matches === columns.length) break;
  }
  if (best) return best.header;
  const expected = columns.filter((column) => !column.optional).map((column) => column.header);
  const line = expected.length > 0 ? `the line ${expected.join(',')}` : 'a line of column names.';
  throw new MedalistError('input', `${path}: no header found. Start the file with ${line}`);
}
