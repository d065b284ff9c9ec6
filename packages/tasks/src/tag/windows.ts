// Documents of any length as sequences that an encoder takes, and the sequences' outputs as those of words.
import { at, MedalistError } from '@medalist/core';
import type { PieceMarks, Sequences, WordPieces } from '@medalist/train';
import { z } from 'zod';
import type { TagSettings } from './settings.ts';

/** In pieces, without special tokens. */
export const windowSize = z.object({ room: z.int().positive(), overlap: z.int().nonnegative() });
export type WindowSize = z.infer<typeof windowSize>;

export type Frame = Pick<PieceMarks, 'before' | 'after'>;

/** The pieces `from` up to `to`. The first of them belongs to `firstWord`. */
export interface Window {
  from: number;
  to: number;
  firstWord: number;
}

const DEFAULT_OVERLAP_SHARE = 1 / 4;

/** The sizes that the settings ask for, within the encoder's `positions`. An overlap shrinks with its window. */
export function windowSizes(
  asked: Pick<TagSettings, 'predictTokens' | 'overlap'> & { maxTokens: number },
  { positions, frame }: { positions: number; frame: Frame },
): { training: WindowSize; prediction: WindowSize } {
  const specials = frame.before.length + frame.after.length;
  const roomOf = (tokens: number) => Math.min(tokens, positions) - specials;
  const tokens = asked.predictTokens ?? asked.maxTokens;
  const overlap = asked.overlap ?? Math.floor(tokens * DEFAULT_OVERLAP_SHARE);
  if (overlap >= tokens - specials) {
    throw new MedalistError(
      'config',
      `overlap is ${overlap}, so windows of ${tokens} tokens would not advance. ` +
        `Set it below ${tokens - specials}, or raise predictTokens.`,
    );
  }
  return {
    training: { room: roomOf(asked.maxTokens), overlap: 0 },
    prediction: { room: roomOf(tokens), overlap: Math.floor((overlap * roomOf(tokens)) / (tokens - specials)) },
  };
}

/** The word that a piece belongs to. */
function wordOf(wordEnds: Int32Array, piece: number): number {
  let [low, high] = [0, wordEnds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(wordEnds, middle) <= piece) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Few windows, of about one length, that hold every piece. A border moves back to the start of its word if that is
 * near, so only a word of very many pieces is ever cut.
 */
export function cutWindows({ ids: { length }, wordEnds }: WordPieces, { room, overlap }: WindowSize): Window[] {
  const slack = Math.floor((room - overlap) / 8);
  function atWordStart(piece: number): number {
    const start = wordEnds[wordOf(wordEnds, piece) - 1] ?? 0;
    return piece - start <= slack ? start : piece;
  }
  const windows: Window[] = [];
  for (let [from, to] = [0, 0]; to < length; from = atWordStart(to - overlap)) {
    const fresh = length - from - overlap;
    const count = Math.ceil(fresh / (room - overlap));
    to = count <= 1 ? length : atWordStart(from + overlap + Math.ceil(fresh / count));
    windows.push({ from, to, firstWord: wordOf(wordEnds, from) });
  }
  return windows;
}

/** Calls `visit` for each word of a window, with the range of its pieces there, counted from the window's start. */
export function forEachWord(
  { wordEnds }: WordPieces,
  { from, to, firstWord }: Window,
  visit: (word: number, start: number, end: number) => void,
): void {
  for (let [word, start] = [firstWord, from]; start < to; word++) {
    const end = Math.min(at(wordEnds, word), to);
    visit(word, start - from, end - from);
    start = end;
  }
}

/** The windows of some documents. A window that serves both training and prediction is held once. */
export class WindowList {
  readonly windows: (Window & { row: number })[] = [];
  readonly documents: readonly WordPieces[];
  readonly frame: Frame;
  private readonly indexOf = new Map<string, number>();

  constructor(documents: readonly WordPieces[], frame: Frame) {
    this.documents = documents;
    this.frame = frame;
  }

  /** Cuts one document, and gives its windows' indices. */
  add(row: number, size: WindowSize): number[] {
    return cutWindows(at(this.documents, row), size).map((window) => {
      const key = `${row} ${window.from} ${window.to}`;
      const index = this.indexOf.get(key) ?? this.windows.push({ ...window, row }) - 1;
      this.indexOf.set(key, index);
      return index;
    });
  }

  /** One for each window so far. */
  toSequences(): Sequences {
    const { before, after } = this.frame;
    const offsets = new Int32Array(this.windows.length + 1);
    this.windows.forEach(({ from, to }, index) => {
      offsets[index + 1] = at(offsets, index) + before.length + to - from + after.length;
    });
    const ids = new Int32Array(at(offsets, this.windows.length));
    this.windows.forEach(({ row, from, to }, index) => {
      ids.set(before, at(offsets, index));
      ids.set(at(this.documents, row).ids.subarray(from, to), at(offsets, index) + before.length);
      ids.set(after, at(offsets, index + 1) - after.length);
    });
    return { ids, typeIds: new Uint8Array(ids.length), offsets };
  }
}

/** The mean of each word's outputs, over its pieces and the windows that hold them. */
export class WordMeans {
  private readonly document: WordPieces;
  private readonly width: number;
  private readonly sums: Float32Array;
  private readonly counts: Int32Array;

  constructor(document: WordPieces, width: number) {
    this.document = document;
    this.width = width;
    this.sums = new Float32Array(document.wordEnds.length * width);
    this.counts = new Int32Array(document.wordEnds.length);
  }

  /** `outputs` starts with those of the window's first piece. */
  add(window: Window, outputs: Float32Array): void {
    const { width, sums, counts } = this;
    forEachWord(this.document, window, (word, start, end) => {
      counts[word] = at(counts, word) + end - start;
      for (let column = 0; column < width; column++) {
        let sum = at(sums, word * width + column);
        for (let piece = start; piece < end; piece++) sum += at(outputs, piece * width + column);
        sums[word * width + column] = sum;
      }
    });
  }

  /** [words, width] */
  means(): Float32Array {
    return this.sums.map((sum, index) => sum / at(this.counts, Math.floor(index / this.width)));
  }
}
