// Cuts JSON text into its parts and leaves the parsing to JSON.parse. The parts keep what parsed values lose: the
// digits of a 64-bit id or a long decimal, and the order of keys.
import { at } from '@medalist/core';
import { type Cell, JsonText } from './json-text.ts';

function isEscaped(json: string, index: number): boolean {
  let backslashes = 0;
  while (json[index - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

/** Where the string that `start` lies in closes, or the text's end. Most of a large file is inside strings. */
export function endOfString(json: string, start: number): number {
  let end = json.indexOf('"', start);
  while (end >= 0 && isEscaped(json, end)) end = json.indexOf('"', end + 1);
  return end < 0 ? json.length : end;
}

/** Cuts one array or object, given in pieces, at its own `separators`. It checks nothing. */
export class JsonCutter {
  /** The text from the closing bracket on, once that has come. */
  rest: string | undefined;
  #depth = 0;
  #inString = false;
  /** A backslash that ended the last piece, and belongs with this one's first character. */
  #escape = '';
  #unfinished = '';
  readonly #separators: string;

  constructor(separators: string) {
    this.#separators = separators;
  }

  get heldCharacters(): number {
    return this.#unfinished.length + (this.rest?.length ?? 0);
  }

  /** The parts that end in this piece. Empty brackets give one blank part. */
  cut(next: string): string[] {
    const text = this.#escape + next;
    this.#escape = isEscaped(text, text.length) ? '\\' : '';
    const piece = text.slice(0, text.length - this.#escape.length);
    const parts: string[] = [];
    let start = 0;
    for (let index = 0; index < piece.length && this.rest === undefined; index++) {
      const char = piece.charAt(index);
      if (this.#inString) {
        index = endOfString(piece, index);
        this.#inString = index === piece.length;
      } else if (char === '"') this.#inString = true;
      else if (char === '[' || char === '{') {
        if (++this.#depth === 1) start = index + 1;
      } else {
        if (char === ']' || char === '}') this.#depth--;
        const isEnd = this.#depth === 0 && (char === ']' || char === '}');
        if (!isEnd && !(this.#depth === 1 && this.#separators.includes(char))) continue;
        parts.push(this.#unfinished + piece.slice(start, index));
        this.#unfinished = '';
        start = isEnd ? index : index + 1;
        if (isEnd) this.rest = '';
      }
    }
    if (this.rest !== undefined) this.rest += piece.slice(start);
    else if (this.#depth > 0) this.#unfinished += piece.slice(start);
    return parts;
  }
}

/** A regular expression for strings would overflow its stack on one with millions of escapes. */
function withoutSpaces(json: string): string {
  const parts: string[] = [];
  let start = 0;
  for (let open = json.indexOf('"'); open >= 0; open = json.indexOf('"', start)) {
    const end = endOfString(json, open + 1) + 1;
    parts.push(json.slice(start, open).replace(/\s+/g, ''), json.slice(open, end));
    start = end;
  }
  return parts.join('') + json.slice(start).replace(/\s+/g, '');
}

function toCell(json: string): Cell {
  if (json === 'null') return null;
  if (json === 'true' || json === 'false') return json === 'true';
  return json.startsWith('"') ? String(JSON.parse(json)) : new JsonText(withoutSpaces(json));
}

/** The keys and values of a valid JSON object, in the order written. Numbers, lists and objects stay JSON. */
export function membersOf(object: string): Map<string, Cell> {
  const parts = new JsonCutter(',:').cut(object);
  const members = new Map<string, Cell>();
  for (let key = 0; key + 1 < parts.length; key += 2) {
    members.set(String(JSON.parse(at(parts, key))), toCell(at(parts, key + 1).trim()));
  }
  return members;
}
