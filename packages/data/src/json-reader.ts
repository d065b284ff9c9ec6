import { at, MedalistError, messageOf } from '@medalist/core';
import { locateColumns, type NamedColumn, type RawRow, type Reader, requireColumns } from './columns.ts';
import { JsonCutter, membersOf } from './json-parts.ts';
import type { Cell } from './json-text.ts';
import { readLines, readText } from './text-file.ts';

type Unit = Reader['unit'];

interface JsonRecord {
  value: object;
  text: string;
  position: number;
}

const REMEDIES = {
  line: 'Write one whole JSON object on each line, or one array of objects, [{…}, {…}], in a .json file.',
  row: 'A .json file holds one array of objects, [{…}, {…}], or one object on each line.',
};

function parseObject(text: string, where: string, unit: Unit): object {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new MedalistError('input', `${where}: not valid JSON (${messageOf(cause)}). ${REMEDIES[unit]}`, { cause });
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new MedalistError('input', `${where}: not an object. Write each row as {"column": value, …}.`);
}

/** Whether a cell must be taken from the row's text: a list, an object, or an integer that JSON.parse rounded. */
function needsText(cell: unknown): boolean {
  return typeof cell === 'object' ? cell !== null : Number.isInteger(cell) && !Number.isSafeInteger(cell);
}

async function* parseLines(path: string): AsyncGenerator<JsonRecord[]> {
  let line = 0;
  const parseAll = (lines: string[]) =>
    lines.flatMap((text) => {
      line++;
      return text.trim() === ''
        ? []
        : [{ value: parseObject(text, `${path}, line ${line}`, 'line'), text, position: line }];
    });
  for await (const lines of readLines(path)) yield parseAll(lines);
}

async function* parseArray(path: string): AsyncGenerator<JsonRecord[]> {
  const cutter = new JsonCutter(',');
  let count = 0;
  const invalid = (problem: string) =>
    new MedalistError('input', `${path}, row ${count + 1}: ${problem}. ${REMEDIES.row}`);
  let isOpen = false;
  for await (const piece of readText(path)) {
    if (!isOpen && /^\s*[^\s[]/.test(piece)) throw invalid('the file does not start with "["');
    isOpen ||= piece.includes('[');
    const parts = cutter.cut(piece);
    const isEmpty = cutter.rest !== undefined && count === 0 && parts.length === 1 && at(parts, 0).trim() === '';
    yield (isEmpty ? [] : parts).map((text) => {
      count++;
      return { value: parseObject(text, `${path}, row ${count}`, 'row'), text, position: count };
    });
    if (cutter.rest !== undefined && cutter.rest.trim() !== ']') {
      throw invalid('not valid JSON (the array must end with "]", and the file with it)');
    }
  }
  if (cutter.rest === undefined) throw invalid('the file ends before the array is closed');
}

/** JSON lines are often saved as `.json`. */
export async function startsWithObject(path: string): Promise<boolean> {
  for await (const piece of readText(path)) if (piece.trim() !== '') return piece.trimStart().startsWith('{');
  return false;
}

const parserOf = (unit: Unit) => (unit === 'line' ? parseLines : parseArray);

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
