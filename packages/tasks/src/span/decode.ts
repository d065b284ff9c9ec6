// From the logits of a question's windows to the probabilities of its answers. docs/spans.md gives the formulas.
import { at } from '@medalist/core';
import { ANSWER_TYPES, type PieceRange, type SpanRow } from './rows.ts';
import type { SpanSettings } from './settings.ts';
import type { SpanWindow } from './windows.ts';

/** For each token of the window's sequence, and for each type. */
export type WindowLogits = Record<'starts' | 'ends' | 'types', Float32Array>;

/** The chances of the answers to one question. Lists have the likeliest first, and are empty where no span is valid. */
export interface PieceGuesses {
  longs: { candidate: number; probability: number }[];
  shorts: (PieceRange & { probability: number })[];
  yes: number;
  no: number;
  /** That it has no long answer, and that it has no short one. */
  noLong: number;
  noShort: number;
}

/** How many starts, and then spans, each window puts forward. */
const WINDOW_GUESSES = 10;
const KEPT_GUESSES = 20;
/** The start, end and type heads each give the odds that a window has an answer. Their geometric mean counts. */
const HEAD_COUNT = 3;

export function logSumExp(values: Float32Array): number {
  const largest = values.reduce((most, value) => Math.max(most, value), -Infinity);
  return largest + Math.log(values.reduce((sum, value) => sum + Math.exp(value - largest), 0));
}

function likeliest<Item>(items: Iterable<Item>, weightOf: (item: Item) => number, count: number): Item[] {
  return [...items].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, count);
}

const addTo = (sums: Map<number, number>, key: number, value: number) => sums.set(key, (sums.get(key) ?? 0) + value);

/** Takes a question's windows one by one, and keeps only their few best spans. */
export class AnswerOdds {
  private readonly row: SpanRow;
  private readonly settings: Pick<SpanSettings, 'answerTokens' | 'answerWeight'>;
  private readonly longs = new Map<number, number>();
  /** By `from * answerTokens + length - 1`. */
  private readonly shorts = new Map<number, number>();
  private readonly types = { none: 0, yes: 0, no: 0, short: 0, long: 0 };

  constructor(row: SpanRow, settings: AnswerOdds['settings']) {
    this.row = row;
    this.settings = settings;
  }

  add(window: Omit<SpanWindow, 'ids'>, logits: WindowLogits): void {
    const { answerTokens, answerWeight } = this.settings;
    const shift = window.position - window.from;
    // Against the first token, which stands for no answer.
    const oddsOf = (values: Float32Array) => (piece: number) => Math.exp(at(values, piece + shift) - at(values, 0));
    const [startOdds, endOdds] = [oddsOf(logits.starts), oddsOf(logits.ends)];
    const parts = (this.row.candidates ?? [window]).flatMap((range, candidate) => {
      const [from, to] = [Math.max(range.from, window.from), Math.min(range.to, window.to)];
      let [started, spanOdds] = [0, 0];
      for (let piece = from; piece < to; piece++) spanOdds += (started += startOdds(piece)) * endOdds(piece);
      return spanOdds > 0 ? [{ candidate, from, to, spanOdds }] : [];
    });
    if (parts.length === 0) return;

    const allSpans = parts.reduce((sum, { spanOdds }) => sum + spanOdds, 0);
    const answerLogit = logSumExp(logits.types.subarray(1));
    const odds = Math.exp((Math.log(allSpans) + answerLogit - at(logits.types, 0)) / HEAD_COUNT);
    const typeOdds = ANSWER_TYPES.map((type, index) => {
      // Training shows a window with an answer `answerWeight` times as often as one without, whatever their numbers.
      const own = type === 'none' ? answerWeight : odds * Math.exp(at(logits.types, index) - answerLogit);
      this.types[type] += own;
      return own;
    });
    for (const { candidate, spanOdds } of parts) addTo(this.longs, candidate, (odds * spanOdds) / allSpans);

    const starts = parts.flatMap(({ from, to }) =>
      Array.from({ length: to - from }, (_, offset) => ({ from: from + offset, to, odds: startOdds(from + offset) })),
    );
    const spans = likeliest(starts, (start) => start.odds, WINDOW_GUESSES).flatMap((start) =>
      Array.from({ length: Math.min(start.to - start.from, answerTokens) }, (_, extra) => ({
        key: start.from * answerTokens + extra,
        share: (start.odds * endOdds(start.from + extra)) / allSpans,
      })),
    );
    const shortOdds = at(typeOdds, ANSWER_TYPES.indexOf('short'));
    for (const { key, share } of likeliest(spans, (span) => span.share, WINDOW_GUESSES)) {
      addTo(this.shorts, key, shortOdds * share);
    }
  }

  guesses(): PieceGuesses {
    const { answerTokens } = this.settings;
    const { none, yes, no, short, long } = this.types;
    if (none === 0) return { longs: [], shorts: [], yes: 0, no: 0, noLong: 1, noShort: 1 };
    const total = none + yes + no + short + long;
    const best = (sums: Map<number, number>) => likeliest(sums, ([, odds]) => odds, KEPT_GUESSES);
    const longs = best(this.longs).map(([candidate, odds]) => ({ candidate, probability: odds / total }));
    const shorts = best(this.shorts).map(([key, odds]) => {
      const from = Math.floor(key / answerTokens);
      return { from, to: from + (key % answerTokens) + 1, probability: odds / total };
    });
    return {
      ...{ longs: this.row.candidates ? longs : [], shorts, yes: yes / total, no: no / total },
      ...{ noLong: none / total, noShort: (none + long) / total },
    };
  }
}
