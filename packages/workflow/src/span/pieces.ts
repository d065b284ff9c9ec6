// Questions as a tokenizer's pieces, and a model's guesses back in source units.
import { at } from '@medalist/core';
import type { Question, UnitRange } from '@medalist/data';
import { NO_ANSWER, type PairFrame, type PieceGuesses, type SpanRow, type SpanTarget } from '@medalist/tasks';
import { type Encoding, type Tokenizer, tokensOfSpan } from '@medalist/tokenize';
import { type Guess, type Guesses, merged } from './guesses.ts';
import { charRangeOf, countUpTo, unitRangeOf } from './units.ts';

export interface EncodedQuestion {
  row: SpanRow;
  toUnits(guesses: PieceGuesses): Guesses;
}

export function frameOf(tokenizer: Tokenizer): PairFrame {
  const { ids, typeIds, sides } = tokenizer.truncate([[0], [0]], { maxTokens: Number.MAX_SAFE_INTEGER });
  return { ids, typeIds, question: at(sides, 0).position, context: at(sides, 1).position };
}

/** The first annotation that marks anything. Several short answers count as one, from the first to the last. */
export function markedAnswer({ annotations, context, units }: Question): (UnitRange & Pick<SpanTarget, 'type'>) | null {
  for (const { long, short, yesNo } of annotations ?? []) {
    const whole = { start: 0, end: units?.starts.length ?? context.length };
    if (yesNo) return { type: yesNo === 'YES' ? 'yes' : 'no', ...(long ?? whole) };
    if (short.length > 0) {
      const [starts, ends] = [short.map(({ start }) => start), short.map(({ end }) => end)];
      return { type: 'short', start: Math.min(...starts), end: Math.max(...ends) };
    }
    if (long) return { type: 'long', ...long };
  }
  return null;
}

/** Null without labels, and for an answer of which the tokenizer keeps nothing. */
function targetOf(question: Question, encoding: Encoding): SpanTarget | null {
  const answer = markedAnswer(question);
  if (!answer) return question.annotations && NO_ANSWER;
  const { start, end } = charRangeOf(question, answer);
  const pieces = tokensOfSpan(question.context, encoding, { charStart: start, charEnd: end });
  return pieces && { type: answer.type, from: pieces[0], to: pieces[1] };
}

function candidatesOf(question: Question, { charStarts, charEnds }: Encoding): SpanRow['candidates'] {
  let taken = 0;
  const ranges = question.candidates?.map((candidate) => {
    const { start, end } = charRangeOf(question, candidate);
    const from = start < end ? Math.max(taken, countUpTo(charEnds, start)) : taken;
    taken = start < end ? Math.max(from, countUpTo(charStarts, end - 1)) : from;
    return { from, to: taken };
  });
  return ranges ?? null;
}

export function encodeQuestion(tokenizer: Tokenizer, question: Question): EncodedQuestion {
  const encoding = tokenizer.encode(question.context);
  const [charStarts, charEnds] = [Int32Array.from(encoding.charStarts), Int32Array.from(encoding.charEnds)];
  return {
    row: {
      ...{ name: question.id, question: Int32Array.from(tokenizer.ids(question.question)) },
      context: Int32Array.from(encoding.ids),
      ...{ candidates: candidatesOf(question, encoding), target: targetOf(question, encoding) },
    },
    toUnits({ longs, shorts, yes, no, noLong, noShort }) {
      const spans = shorts.flatMap(({ from, to, probability }): Guess[] => {
        const range = unitRangeOf(question, { start: at(charStarts, from), end: at(charEnds, to - 1) });
        return range ? [{ ...range, probability }] : [];
      });
      return {
        longs: longs.map(({ candidate, probability }) => ({
          ...at(question.candidates ?? [], candidate),
          probability,
        })),
        ...{ shorts: merged(spans), yes, no, noLong, noShort },
      };
    },
  };
}
