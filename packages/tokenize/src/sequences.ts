import { at, MedalistError } from '@medalist/core';
import type { CoverOptions } from './fit.ts';
import type { Tokenizer } from './tokenizer.ts';

/** One of a model's inputs: a text column, or a pair of them. */
export interface TokenInput extends CoverOptions {
  name: string;
  columns: readonly string[];
}

/** What the length limit did to one input. Token counts include special tokens. */
export interface TruncationReport {
  name: string;
  maxTokens: number;
  rows: number;
  truncatedRows: number;
  /** Rows that took more than one window. */
  windowedRows: number;
  keptTokens: number;
  droppedTokens: number;
  /** The longest row before truncation: the `maxTokens` that would lose nothing. */
  longestTokens: number;
}

/** Sequence i's tokens are `ids[offsets[i]]` to `ids[offsets[i + 1] - 1]`, special tokens included. */
export interface Sequences {
  ids: Int32Array;
  typeIds: Uint8Array;
  offsets: Int32Array;
}

function grown<T extends Int32Array | Uint8Array>(values: T, larger: T): T {
  larger.set(values);
  return larger;
}

/** Tokenizes one input's rows, batch after batch, and keeps count of what its limit cuts. */
export class InputEncoder {
  readonly input: TokenInput;
  readonly report: TruncationReport;
  private readonly tokenizer: Tokenizer;

  constructor(tokenizer: Tokenizer, input: TokenInput) {
    // A setting that no row could meet fails here, so that its message does not blame a row.
    tokenizer.cover(
      input.columns.map(() => []),
      input,
    );
    this.tokenizer = tokenizer;
    this.input = input;
    const counts = { rows: 0, truncatedRows: 0, windowedRows: 0, keptTokens: 0, droppedTokens: 0, longestTokens: 0 };
    this.report = { name: input.name, maxTokens: input.maxTokens, ...counts };
  }

  /** `rowOfSequence` counts on from the batch before. A missing text is tokenized as an empty one. */
  encode(texts: Readonly<Record<string, readonly (string | null)[]>>): Sequences & { rowOfSequence: Int32Array } {
    const columns = this.input.columns.map((name) => texts[name] ?? []);
    const [offsets, rowOfSequence]: [number[], number[]] = [[0], []];
    let [ids, typeIds, end] = [new Int32Array(0), new Uint8Array(0), 0];
    for (let row = 0; row < at(columns, 0).length; row++) {
      for (const window of this.windowsOf(columns.map((column) => column[row] ?? ''))) {
        const { length } = window.ids;
        if (end + length > ids.length) {
          ids = grown(ids, new Int32Array(2 * (end + length)));
          typeIds = grown(typeIds, new Uint8Array(ids.length));
        }
        ids.set(window.ids, end);
        typeIds.set(window.typeIds, end);
        offsets.push((end += length));
        rowOfSequence.push(this.report.rows - 1);
      }
    }
    this.report.keptTokens += end;
    return {
      ids: ids.subarray(0, end),
      typeIds: typeIds.subarray(0, end),
      offsets: Int32Array.from(offsets),
      rowOfSequence: Int32Array.from(rowOfSequence),
    };
  }

  private windowsOf(texts: readonly string[]) {
    const { tokenizer, input, report } = this;
    try {
      const ids = texts.map((text) => tokenizer.ids(text));
      const { windows, droppedTokens } = tokenizer.cover(ids, input);
      const first = at(windows, 0);
      const specials = first.sides.reduce((count, { from, to }) => count - (to - from), first.ids.length);
      report.rows++;
      report.truncatedRows += Math.sign(droppedTokens);
      report.windowedRows += Math.sign(windows.length - 1);
      report.droppedTokens += droppedTokens;
      const length = ids.reduce((sum, text) => sum + text.length, specials);
      report.longestTokens = Math.max(report.longestTokens, length);
      return windows;
    } catch (cause) {
      if (!(cause instanceof MedalistError)) throw cause;
      throw new MedalistError(cause.code, `row ${report.rows + 1}, input "${input.name}": ${cause.message}`, { cause });
    }
  }
}

/** Row i is sequences `starts[i]` to `starts[i + 1] - 1`. Undefined where each row is one sequence. */
export function windowStartsOf(rowOfSequence: Int32Array): Int32Array | undefined {
  const rowCount = (rowOfSequence.at(-1) ?? -1) + 1;
  if (rowCount === rowOfSequence.length) return undefined;
  const starts = new Int32Array(rowCount + 1);
  rowOfSequence.forEach((row, sequence) => (starts[row + 1] = sequence + 1));
  return starts;
}
