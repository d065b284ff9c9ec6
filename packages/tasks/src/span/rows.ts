/** In the order of the type head's outputs. */
export const ANSWER_TYPES = ['none', 'yes', 'no', 'short', 'long'] as const;
export type AnswerType = (typeof ANSWER_TYPES)[number];

/** The context's pieces `from` up to `to`. */
export interface PieceRange {
  from: number;
  to: number;
}

/** A short answer, or for the other types the long one. */
export interface SpanTarget extends PieceRange {
  type: AnswerType;
}

export const NO_ANSWER: SpanTarget = { type: 'none', from: 0, to: 0 };

/** A question and its context, without special tokens. */
export interface SpanRow {
  /** For messages. */
  name: string;
  question: Int32Array;
  context: Int32Array;
  /** What can be a long answer: in order and apart. Every answer lies within one. Null allows any short answer. */
  candidates: readonly PieceRange[] | null;
  /** Null where it is not known. */
  target: SpanTarget | null;
}
