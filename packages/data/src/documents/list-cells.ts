// A list in a cell: JSON, or a Python literal, which is how pandas saves a column of lists in a CSV file.
import { checkNesting } from '../limits.ts';

/** A string that never closes matches too, or the search would start again at each quote inside it. */
const PYTHON_PART = /'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|True|False|None|[()]/g;
const PYTHON_ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|.)/g;
const AS_JSON: Record<string, string> = { True: 'true', False: 'false', None: 'null', '(': '[', ')': ']' };
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function unescape(text: string): string {
  return text.replace(PYTHON_ESCAPE, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (CONTROLS[code] ?? code),
  );
}

function pythonToJson(literal: string): string {
  return literal.replace(
    PYTHON_PART,
    (part, single?: string, double?: string) => AS_JSON[part] ?? JSON.stringify(unescape(single ?? double ?? '')),
  );
}

function listIn(cell: string, toJson: (cell: string) => string): unknown[] | undefined {
  try {
    const json = toJson(cell);
    checkNesting(json, 'a cell');
    const value: unknown = JSON.parse(json);
    return Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A cell's list, if that is what it holds. */
export function parseList(cell: string): unknown[] | undefined {
  return cell.trimStart().startsWith('[') ? (listIn(cell, String) ?? listIn(cell, pythonToJson)) : undefined;
}
