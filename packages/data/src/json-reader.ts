import { at, MedalistError, messageOf } from '@medalist/core';
import { locateColumns, type NamedColumn, type RawRow, type Reader, requireColumns } from './columns.ts';
import { JsonCutter, membersOf } from './json-parts.ts';
import type { Cell } from './json-text.ts';
import { checkNesting, lineTooLong, MAX_LINE_CHARACTERS } from './limits.ts';
import { readLines, readText } from './text-file.ts';

type Unit = Reader['unit'];

interface JsonRecord {
  value: object;
  text: string;
  position: number;
}

const REMEDY = 'Write one array of objects, [{…}, {…}], or one whole object on each line.';

function parseObject(text: string, where: string): object {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new MedalistError('input', `${where}: not valid JSON (${messageOf(cause)}). ${REMEDY}`, { cause });
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new MedalistError('input', `${where}: not an object. Write each row as {"column": value, …}.`);
}

/** Whether a cell must be taken from the row's text: a list, an object, or an integer that JSON.parse rounded. */
function needsText(cell: unknown): boolean {
  return typeof cell === 'object' ? cell !== null : Number.isInteger(cell) && !Number.isSafeInteger(cell);
}

const UNCLOSED = 'Look for a quote or bracket in this row that is never closed.';

/** Objects may run over several lines, as `jq .` writes them, if the file's first one does. */
async function* parseLines(path: string): AsyncGenerator<JsonRecord[]> {
  let [line, position, text, depth] = [0, 0, '', 0];
  let isIndented: boolean | undefined;
  function take(): JsonRecord {
    const record = { value: parseObject(text, `${path}, line ${position}`), text, position };
    [text, depth] = ['', 0];
    return record;
  }
  function add(next: string): JsonRecord[] {
    line++;
    if (text === '' && next.trim() === '') return [];
    [position, text] = text === '' ? [line, next] : [position, `${text}\n${next}`];
    if (text.length > MAX_LINE_CHARACTERS) throw lineTooLong(`${path}, line ${position}`, UNCLOSED);
    depth = checkNesting(next, `${path}, line ${position}`, depth);
    isIndented ??= depth > 0 && !next.trimEnd().endsWith('}');
    return isIndented && depth > 0 ? [] : [take()];
  }
  for await (const lines of readLines(path)) yield lines.flatMap(add);
  if (text !== '') yield [take()];
}

async function* parseArray(path: string): AsyncGenerator<JsonRecord[]> {
  const cutter = new JsonCutter(',');
  let count = 0;
  const invalid = (problem: string) => new MedalistError('input', `${path}, row ${count + 1}: ${problem}. ${REMEDY}`);
  for await (const piece of readText(path)) {
    const parts = cutter.cut(piece);
    if (cutter.heldCharacters > MAX_LINE_CHARACTERS) {
      throw lineTooLong(`${path}, row ${count + 1}`, UNCLOSED);
    }
    const isEmpty = cutter.rest !== undefined && count === 0 && parts.length === 1 && at(parts, 0).trim() === '';
    yield (isEmpty ? [] : parts).map((text) => {
      if (text.trim() === '') throw invalid('not valid JSON (a comma has no row after or before it)');
      const where = `${path}, row ${++count}`;
      checkNesting(text, where);
      return { value: parseObject(text, where), text, position: count };
    });
    if (cutter.rest !== undefined && cutter.rest.trim() !== ']') {
      throw invalid('not valid JSON (the array must end with "]", and the file with it)');
    }
  }
  if (cutter.rest === undefined) throw invalid('the file ends before the array is closed');
}

/** JSON lines are often saved as `.json`, and an array as `.jsonl`. */
export async function startsWithArray(path: string): Promise<boolean> {
  for await (const piece of readText(path)) if (piece.trim() !== '') return piece.trimStart().startsWith('[');
  return false;
}

const parserOf = (unit: Unit) => (unit === 'line' ? parseLines : parseArray);

/** A whole table in one object: under a key, as in {"data": [{…}]}, or by column, as pandas' `to_json` writes it. */
function refuseWrappedRows(value: object, columns: readonly NamedColumn[], where: string): void {
  const cells: unknown[] = Object.values(value);
  const isObject = (cell: unknown) => typeof cell === 'object' && cell !== null && !Array.isArray(cell);
  const hasNoColumn = locateColumns(Object.keys(value), columns, where).every((index) => index < 0);
  const isWrapped = hasNoColumn
    ? columns.some(({ optional }) => !optional) && cells.some((cell) => Array.isArray(cell) && isObject(cell[0]))
    : cells.length > 1 && cells.every(isObject);
  if (!isWrapped) return;
  const remedy = `${REMEDY} In pandas, give to_json orient="records".`;
  throw new MedalistError('input', `${where}: this one object seems to hold all the rows. ${remedy}`);
}

async function* readDeclared(path: string, columns: readonly NamedColumn[], unit: Unit): AsyncGenerator<RawRow[]> {
  // Writers often leave out a key whose value is missing, so a nullable column need only appear in some row.
  const inEveryRow = columns.filter((column) => !column.nullable);
  const seenNames = new Set<string>();
  let layout: { names: string[]; indices: number[] } | undefined;

  function toRow({ value, text, position }: JsonRecord): RawRow {
    const where = `${path}, ${unit} ${position}`;
    const names = Object.keys(value);
    if (layout?.names.length !== names.length || layout.names.some((name, index) => name !== names[index])) {
      layout = { names, indices: locateColumns(names, columns, where) };
      if (unit === 'line' && seenNames.size === 0) refuseWrappedRows(value, columns, where);
      requireColumns(names, inEveryRow, where);
      for (const name of names) seenNames.add(name);
    }
    const values: unknown[] = Object.values(value);
    let members: Map<string, Cell> | undefined;
    const cells = layout.indices.map((index, column) => {
      if (index < 0) return columns[column]?.optional ? undefined : null;
      return needsText(values[index]) ? (members ??= membersOf(text)).get(at(names, index)) : values[index];
    });
    return { cells, position };
  }

  for await (const records of parserOf(unit)(path)) yield records.map(toRow);
  if (layout) requireColumns([...seenNames], columns, path);
}

/** A JSON array (counted by row) or JSON lines (counted by line). */
export function jsonReader(unit: Unit): Reader {
  const parse = parserOf(unit);
  return {
    unit,
    async readNames(path) {
      const names = new Set<string>();
      for await (const records of parse(path)) {
        for (const { value, text } of records) {
          // In the text's order: an object lists keys such as "2024" first.
          if (Object.keys(value).some((name) => !names.has(name)))
            for (const [name] of membersOf(text)) names.add(name);
        }
      }
      return [...names];
    },
    readDeclared: (path, columns) => readDeclared(path, columns, unit),
    async *readWhole(path) {
      for await (const records of parse(path)) {
        yield records
          .map(({ text }) => membersOf(text))
          .map((members) => ({ names: [...members.keys()], cells: [...members.values()] }));
      }
    },
  };
}
