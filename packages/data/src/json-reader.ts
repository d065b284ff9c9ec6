import { MedalistError, messageOf } from '@medalist/core';
import { Tokenizer, TokenParser, type TokenParserOptions, TokenType } from '@streamparser/json';
import { z } from 'zod';
import { locateColumns, type NamedColumn, type RawRow, requireColumns } from './columns.ts';
import { readText } from './text-file.ts';

interface JsonRecord {
  value: unknown;
  position: number;
}

function isRoundedInteger(value: unknown): boolean {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** A streaming parser that gives integers beyond 2^53 as their digits, where JSON.parse would round a 64-bit id. */
function createExactParser(options: TokenParserOptions, onValue: (value: unknown) => void) {
  let digits = '';
  class DigitKeepingTokenizer extends Tokenizer {
    protected override parseNumber(text: string): number {
      digits = text;
      return super.parseNumber(text);
    }
  }
  const tokenizer = new DigitKeepingTokenizer();
  const parser = new TokenParser(options);
  tokenizer.onToken = (token) =>
    parser.write(isRoundedInteger(token.value) ? { token: TokenType.STRING, value: digits } : token);
  parser.onValue = ({ value }) => onValue(value);
  return { write: (text: string) => tokenizer.write(text), isComplete: () => parser.isEnded };
}

function parseLine(text: string, where: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const remedy = 'Write one whole JSON object on each line, or name a JSON array .json.';
    throw new MedalistError('input', `${where}: not valid JSON (${messageOf(cause)}). ${remedy}`, { cause });
  }
  // JSON.parse is several times faster, so only the lines that it rounded are parsed again.
  if (typeof value === 'object' && value !== null && Object.values(value).some(isRoundedInteger)) {
    createExactParser({ paths: ['$'] }, (exact) => (value = exact)).write(text);
  }
  return value;
}

async function* parseLines(path: string): AsyncGenerator<JsonRecord[]> {
  let line = 0;
  const parseAll = (lines: string[]) =>
    lines.flatMap((text) => {
      line++;
      return text.trim() === '' ? [] : [{ value: parseLine(text, `${path}, line ${line}`), position: line }];
    });
  let unfinished = '';
  for await (const piece of readText(path)) {
    const [first = '', ...rest] = piece.split('\n');
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    yield parseAll(lines);
  }
  yield parseAll([unfinished]);
}

async function* parseArray(path: string): AsyncGenerator<JsonRecord[]> {
  const records: JsonRecord[] = [];
  let count = 0;
  const parser = createExactParser({ paths: ['$.*'], keepStack: false }, (value) => {
    records.push({ value, position: ++count });
  });
  const invalid = (problem: string) =>
    new MedalistError(
      'input',
      `${path}, row ${count + 1}: ${problem}. A .json file holds one array of objects, [{…}, {…}]; ` +
        'name a file with one object on each line .jsonl.',
    );
  let isOpen = false;
  for await (const piece of readText(path)) {
    if (!isOpen && /^\s*[^\s[]/.test(piece)) throw invalid('the file does not start with "["');
    isOpen ||= piece.includes('[');
    try {
      parser.write(piece);
    } catch (error) {
      throw invalid(`not valid JSON (${messageOf(error)})`);
    }
    yield records.splice(0);
  }
  if (!parser.isComplete()) throw invalid('the file ends before the array is closed');
}

/** Rows of a JSON array (counted by row) or of JSON lines (counted by line). */
export async function* readJsonRows(
  path: string,
  columns: readonly NamedColumn[],
  unit: 'line' | 'row',
): AsyncGenerator<RawRow[]> {
  const object = z.record(z.string(), z.unknown());
  // Writers often leave out a key whose value is missing, so a nullable column need only appear in some row.
  const inEveryRow = columns.filter((column) => !column.nullable);
  const seenNames = new Set<string>();
  let layout: { names: string[]; indices: number[] } | undefined;

  function toRow({ value, position }: JsonRecord): RawRow {
    const where = `${path}, ${unit} ${position}`;
    const { data } = object.safeParse(value);
    if (!data) throw new MedalistError('input', `${where}: not an object. Write each row as {"column": value, …}.`);
    const names = Object.keys(data);
    if (layout?.names.length !== names.length || layout.names.some((name, index) => name !== names[index])) {
      layout = { names, indices: locateColumns(names, columns, where) };
      requireColumns(names, inEveryRow, where);
      for (const name of names) seenNames.add(name);
    }
    const values = Object.values(data);
    const cells = layout.indices.map((index, column) => {
      if (index >= 0) return values[index];
      return columns[column]?.optional ? undefined : null;
    });
    return { cells, position };
  }

  for await (const records of unit === 'line' ? parseLines(path) : parseArray(path)) yield records.map(toRow);
  if (layout) requireColumns([...seenNames], columns, path);
}
