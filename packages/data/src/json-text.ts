/** A list, an object or a number, held as JSON because JavaScript's own values would round its digits. */
export class JsonText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  get isNested(): boolean {
    return this.text.startsWith('[') || this.text.startsWith('{');
  }
}

/** A cell of any file format. */
export type Cell = string | number | bigint | boolean | Uint8Array | JsonText | null;

/** A cell as it is written into a text column. Bytes become Base64. */
export function cellToText(cell: Exclude<Cell, null>): string {
  if (cell instanceof JsonText) return cell.text;
  return cell instanceof Uint8Array ? Buffer.from(cell).toString('base64') : String(cell);
}

/** A cell as JSON. What JSON lacks, such as bytes and NaN, becomes a string. */
export function cellToJson(cell: Cell): string {
  if (cell === null) return 'null';
  const isString =
    typeof cell === 'string' || cell instanceof Uint8Array || (typeof cell === 'number' && !Number.isFinite(cell));
  return isString ? JSON.stringify(cellToText(cell)) : cellToText(cell);
}

export function listCell(items: readonly Cell[]): JsonText {
  return new JsonText(`[${items.map(cellToJson).join(',')}]`);
}

export function objectCell(members: readonly (readonly [string, Cell])[]): JsonText {
  return new JsonText(`{${members.map(([name, cell]) => `${JSON.stringify(name)}:${cellToJson(cell)}`).join(',')}}`);
}
