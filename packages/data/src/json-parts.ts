// Cuts JSON text into its parts and leaves the parsing to JSON.parse. The parts keep what parsed values lose: the
// digits of a 64-bit id or a long decimal, and the order of keys.
import { at } from '@medalist/core';
import { type Cell, JsonText } from './json-text.ts';

const STRING_OR_SPACE = /("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g;

/** Cuts one array or object, given in pieces, at its own `separators`. It checks nothing. */
export class JsonCutter {
  /** The text from the closing bracket on, once that has come. */
  rest: string | undefined;
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  #unfinished = '';
  readonly #separators: string;

  constructor(separators: string) {
    this.#separators = separators;
  }

  /** The parts that end in this piece. Empty brackets give one blank part. */
  cut(piece: string): string[] {
    const parts: string[] = [];
    let start = 0;
    for (let index = 0; index < piece.length && this.rest === undefined; index++) {
      const char = piece.charAt(index);
      if (this.#isEscaped) this.#isEscaped = false;
      else if (char === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#isEscaped = char === '\\';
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

function toCell(json: string): Cell {
  if (json === 'null') return null;
  if (json === 'true' || json === 'false') return json === 'true';
  return json.startsWith('"') ? String(JSON.parse(json)) : new JsonText(json.replace(STRING_OR_SPACE, '$1'));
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
