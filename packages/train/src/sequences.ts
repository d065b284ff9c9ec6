import { at } from '@medalist/core';
import type { TokenIds } from '@medalist/models';
import type { PieceMarks, Sequences, WordPieces } from '@medalist/tokenize';

export type { PieceMarks, Sequences, WordPieces };

export function lengthsOf({ offsets }: Sequences): Int32Array {
  return offsets.subarray(1).map((end, row) => end - at(offsets, row));
}

export function sequenceOf({ ids, typeIds, offsets }: Sequences, row: number): TokenIds {
  const [start, end] = [at(offsets, row), at(offsets, row + 1)];
  return { ids: ids.subarray(start, end), typeIds: typeIds.subarray(start, end) };
}
