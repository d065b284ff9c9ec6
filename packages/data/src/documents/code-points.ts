// Files count characters in code points, as Python does. JavaScript's strings count UTF-16 units, two for an emoji.
import { at } from '@medalist/core';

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
