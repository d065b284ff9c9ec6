import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readSync, statfsSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/**
 * One input's token states after the frozen layers, computed once for all folds and epochs. They live in a file with
 * no name, so they cost no resident memory and vanish with the process, however it ends.
 */
export class FrozenStates {
  private readonly file: number;
  private readonly lengths: ArrayLike<number>;
  private readonly tokenBytes: number;
  private readonly startOfRow: Float64Array;
  private end = 0;

  constructor(folder: string, lengths: ArrayLike<number>, width: number) {
    mkdirSync(folder, { recursive: true });
    const path = join(folder, `states-${randomUUID()}`);
    this.file = openSync(path, 'wx+');
    unlinkSync(path);
    this.lengths = lengths;
    this.tokenBytes = width * FLOAT_BYTES;
    this.startOfRow = new Float64Array(lengths.length);
  }

  /** Whether so many states would leave half of the folder's free space. */
  static fit(folder: string, tokenCount: number, width: number): boolean {
    mkdirSync(folder, { recursive: true });
    const { bavail, bsize } = statfsSync(folder);
    return tokenCount * width * FLOAT_BYTES < (bavail * bsize) / 2;
  }

  /** `states` holds the rows' tokens end to end, then any padding. */
  append(rows: readonly number[], states: Float32Array): void {
    const start = this.end;
    for (const row of rows) {
      this.startOfRow[row] = this.end;
      this.end += at(this.lengths, row) * this.tokenBytes;
    }
    writeFileSync(this.file, new Uint8Array(states.buffer, states.byteOffset, this.end - start));
  }

  /** The rows' states end to end, padded with zeros to `tokenCount`. */
  read(rows: readonly number[], tokenCount: number): Float32Array {
    const bytes = new Uint8Array(tokenCount * this.tokenBytes);
    let offset = 0;
    for (const row of rows) {
      const length = at(this.lengths, row) * this.tokenBytes;
      if (readSync(this.file, bytes, { offset, length, position: at(this.startOfRow, row) }) !== length) {
        throw new Error(`The frozen states of row ${row} were cut short.`);
      }
      offset += length;
    }
    return new Float32Array(bytes.buffer);
  }

  close(): void {
    closeSync(this.file);
  }
}
