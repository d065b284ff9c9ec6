// Files count characters in code points, as Python does. JavaScript's strings count UTF-16 units, two for an emoji.
import { at } from '@medalist/core';
import type { WordsInText } from './document.ts';
import type { Entity } from './tags.ts';

/** An entity as files hold it. */
export interface LocatedEntity {
  type: string;
  /** In code points from 0. */
  start: number;
  /** One past its last character. */
  end: number;
  text: string;
  confidence: number;
}

const pairsIn = (text: string) => Array.from(text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (at(sorted, middle) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Converts offsets into `text` from UTF-16 units to code points. */
export function toCodePoints(text: string): (offset: number) => number {
  const pairs = pairsIn(text);
  return (offset) => offset - countBelow(pairs, offset);
}

/** Converts offsets into `text` from code points to UTF-16 units. */
export function fromCodePoints(text: string): (offset: number) => number {
  const pairs = pairsIn(text).map((unit, earlier) => unit - earlier);
  return (offset) => offset + countBelow(pairs, offset);
}

/** An entity without a confidence is a given one, and so certain. */
export function locateEntities({ text, starts, ends }: WordsInText, entities: readonly Entity[]): LocatedEntity[] {
  const convert = toCodePoints(text);
  return entities.map(({ type, firstWord, endWord, confidence = 1 }) => {
    const [start, end] = [at(starts, firstWord), at(ends, endWord - 1)];
    return { type, start: convert(start), end: convert(end), text: text.slice(start, end), confidence };
  });
}
