// Between a context's characters and the units that its source counts.
import { at } from '@medalist/core';
import type { Question, UnitRange } from '@medalist/data';

type Source = Pick<Question, 'context' | 'units'>;

/** How many of the ascending values are at most `limit`. */
export function countUpTo(values: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(values, middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function trimmed(context: string, { start, end }: UnitRange): UnitRange {
  const text = context.slice(start, end);
  const first = end - text.trimStart().length;
  return { start: first, end: first + text.trim().length };
}

/** Where some source units lie in the context, in UTF-16 units, without the white space around them. */
export function charRangeOf({ context, units }: Source, range: UnitRange): UnitRange {
  if (!units) return trimmed(context, range);
  if (range.end <= range.start) return { start: 0, end: 0 };
  return trimmed(context, { start: at(units.starts, range.start), end: at(units.ends, range.end - 1) });
}

/** The source units that some characters touch. Null for white space alone. */
export function unitRangeOf({ context, units }: Source, chars: UnitRange): UnitRange | null {
  const { start, end } = trimmed(context, chars);
  if (start >= end) return null;
  return units ? { start: countUpTo(units.ends, start), end: countUpTo(units.starts, end - 1) } : { start, end };
}

export function textOf(question: Source, answer: UnitRange | string | null): string {
  if (answer === null || typeof answer === 'string') return answer ?? '';
  const { start, end } = charRangeOf(question, answer);
  return question.context.slice(start, end);
}

/** Equal for equal answers. */
export const keyOf = (answer: UnitRange | string) =>
  typeof answer === 'string' ? answer : `${answer.start}:${answer.end}`;
