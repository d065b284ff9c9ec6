// A context of any length as sequences that an encoder takes, each with the question in front.
import { at, MedalistError } from '@medalist/core';
import type { Sequences } from '@medalist/train';
import { z } from 'zod';
import { NO_ANSWER, type PieceRange, type SpanRow, type SpanTarget } from './rows.ts';
import type { SpanSettings } from './settings.ts';

/** A tokenizer's sequence for two texts of one token each, which stand at `question` and `context`. */
export const pairFrame = z.object({
  ids: z.array(z.int()),
  typeIds: z.array(z.int()),
  question: z.int(),
  context: z.int(),
});
export type PairFrame = z.infer<typeof pairFrame>;

export const windowing = z.object({
  frame: pairFrame,
  /** For the question and the context together. */
  room: z.int().positive(),
  questionRoom: z.int().positive(),
  overlap: z.int().nonnegative(),
  align: z.boolean(),
});
export type Windowing = z.infer<typeof windowing>;

export interface SpanWindow extends PieceRange {
  /** The whole sequence. */
  ids: Int32Array;
  /** Where the piece `from` stands in it. */
  position: number;
}

const DEFAULT_OVERLAP_SHARE = 1 / 4;
/** A window is not cut shorter than this share of its room to end with a candidate. */
const LEAST_FILL = 1 / 4;

/** Windows of `tokens`, or of the encoder's `positions` if those are fewer. The overlap then shrinks too. */
export function windowingOf(
  settings: Pick<SpanSettings, 'questionTokens' | 'overlap' | 'alignWindows'>,
  { tokens, positions, frame }: { tokens: number; positions: number; frame: PairFrame },
): Windowing {
  function roomsOf(length: number) {
    const room = length - (frame.ids.length - 2);
    const questionRoom = Math.min(settings.questionTokens, Math.floor(room / 2));
    return { room, questionRoom, contextRoom: room - questionRoom };
  }
  const asked = roomsOf(tokens);
  const overlap = settings.overlap ?? Math.floor(tokens * DEFAULT_OVERLAP_SHARE);
  if (overlap >= asked.contextRoom) {
    throw new MedalistError(
      'config',
      `overlap is ${overlap}, so windows of ${tokens} tokens would not advance behind a question of ` +
        `${asked.questionRoom}. Set it below ${asked.contextRoom}, or raise maxTokens.`,
    );
  }
  const { room, questionRoom, contextRoom } = roomsOf(Math.min(tokens, positions));
  const fitted = Math.floor((overlap * contextRoom) / asked.contextRoom);
  return { frame, room, questionRoom, overlap: fitted, align: settings.alignWindows };
}

/** Ranges that together hold every piece of the context. */
export function cutContext({ question, context: { length }, candidates }: SpanRow, sizes: Windowing): PieceRange[] {
  const room = sizes.room - Math.min(question.length, sizes.questionRoom);
  const borders = sizes.align ? (candidates ?? []).flatMap(({ from, to }) => [from, to]) : [];
  const ranges: PieceRange[] = [];
  for (let [from, covered, passed] = [0, 0, 0]; covered < length;) {
    const limit = Math.min(from + room, length);
    while ((borders[passed] ?? Infinity) <= limit) passed++;
    const border = borders[passed - 1] ?? 0;
    const isAligned = limit < length && border > covered && border - from >= LEAST_FILL * room;
    covered = isAligned ? border : limit;
    ranges.push({ from, to: covered });
    from = isAligned ? border : limit - sizes.overlap;
  }
  return ranges;
}

export function toWindow(row: SpanRow, { from, to }: PieceRange, { frame, questionRoom }: Windowing): SpanWindow {
  const question = row.question.subarray(0, questionRoom);
  const position = frame.context - 1 + question.length;
  const ids = new Int32Array(frame.ids.length - 2 + question.length + to - from);
  ids.set(frame.ids.slice(0, frame.question));
  ids.set(question, frame.question);
  ids.set(frame.ids.slice(frame.question + 1, frame.context), frame.question + question.length);
  ids.set(row.context.subarray(from, to), position);
  ids.set(frame.ids.slice(frame.context + 1), position + to - from);
  return { from, to, ids, position };
}

/**
 * What each of a context's ranges has to find. An answer that none holds whole, such as a long table, goes to the
 * first that holds most of it.
 */
export function targetsOf(target: SpanTarget, ranges: readonly PieceRange[]): SpanTarget[] {
  const parts = ranges.map(({ from, to }) => ({
    type: target.type,
    from: Math.max(from, target.from),
    to: Math.min(to, target.to),
  }));
  const most = parts.reduce((longest, { from, to }) => Math.max(longest, to - from), 1);
  const first = parts.findIndex(({ from, to }) => to - from === most);
  const isWhole = most === target.to - target.from;
  return parts.map((part, index) => ((isWhole ? part.to - part.from === most : index === first) ? part : NO_ANSWER));
}

/** The places of a target's first and last piece in the sequence. Without an answer, both are the first token. */
export function placesOf({ type, from, to }: SpanTarget, window: SpanWindow): [start: number, end: number] {
  const shift = window.position - window.from;
  return type === 'none' ? [0, 0] : [from + shift, to - 1 + shift];
}

export function toSequences(windows: readonly SpanWindow[], frame: PairFrame): Sequences {
  const offsets = new Int32Array(windows.length + 1);
  windows.forEach(({ ids }, index) => (offsets[index + 1] = at(offsets, index) + ids.length));
  const ids = new Int32Array(at(offsets, windows.length));
  const typeIds = new Uint8Array(ids.length);
  windows.forEach((window, index) => {
    let place = at(offsets, index);
    ids.set(window.ids, place);
    const lengths = new Map([
      [frame.question, window.position - frame.context + 1],
      [frame.context, window.to - window.from],
    ]);
    frame.typeIds.forEach((type, slot) => typeIds.fill(type, place, (place += lengths.get(slot) ?? 1)));
  });
  return { ids, typeIds, offsets };
}
