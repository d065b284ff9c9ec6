// A model finds a name where the sentence gives it away, and may miss it in a heading or a list.
import { at } from '@medalist/core';
import type { TaggedDocument } from '@medalist/data';
import { type Detail, type Findings, foldCase, kindOf, NAME_PART } from './kinds.ts';

/** Below this, a find that is also an ordinary word, such as "Design", is not sought elsewhere. */
const SURE = 0.5;
const NOT_NAMES = new Set(
  'mr mrs ms miss dr prof professor by the and of de da di del der den van von la le'.split(' '),
);
/** Bounds the work at each word. */
const MAX_WORDS = 16;
const MAX_LENGTH = 200;

const isLowerCase = (word: string) => /^\p{Ll}/u.test(word);

function collect(found: readonly Findings[]) {
  const ordinary = new Set(found.flatMap(({ text }) => (text.match(NAME_PART) ?? []).filter(isLowerCase)));
  const [values, parts] = [new Map<string, Detail>(), new Map<string, Detail>()];
  function add(known: Map<string, Detail>, value: string, detail: Detail): void {
    if (NOT_NAMES.has(foldCase(value)) || (detail.confidence < SURE && ordinary.has(value.toLowerCase()))) return;
    if (detail.confidence > (known.get(value)?.confidence ?? 0)) known.set(value, detail);
  }
  for (const { text, details } of found) {
    for (const detail of details) {
      const [value, kind] = [text.slice(detail.start, detail.end), kindOf(detail.type)];
      if (kind === undefined || !/[\p{L}\d]/u.test(value)) continue;
      if (value.length >= (kind === 'name' ? 2 : 4) && value.length <= MAX_LENGTH) add(values, value, detail);
      if (kind !== 'name') continue;
      for (const part of value.match(NAME_PART) ?? []) if (part.length > 1) add(parts, part.normalize('NFC'), detail);
    }
  }
  const capitalised = new Map([...parts].map(([part, detail]) => [foldCase(part), detail]));
  // "Will" hides "WILL", but not "will".
  const findPart = (part: string) =>
    isLowerCase(part) ? parts.get(part.normalize('NFC')) : capitalised.get(foldCase(part));
  return { values, findPart };
}

/** Gives a function that lists where any found value, or any part of a found name, occurs in a document. */
export function createRepeatFinder(found: readonly Findings[]): (document: TaggedDocument) => Detail[] {
  const { values, findPart } = collect(found);
  const openings = new Set([...values.keys()].map((value) => value.slice(0, 2)));
  return ({ text, starts, ends }) => {
    const repeats: Detail[] = [];
    function add(first: Detail | undefined, start: number, end: number): void {
      if (first) repeats.push({ ...first, start, end, source: 'repeat' });
    }
    starts.forEach((start, word) => {
      if (!openings.has(text.slice(start, start + 2))) return;
      for (let last = word; last < Math.min(word + MAX_WORDS, ends.length); last++) {
        const end = at(ends, last);
        if (end - start <= MAX_LENGTH) add(values.get(text.slice(start, end)), start, end);
      }
    });
    for (const { index, 0: part } of text.matchAll(NAME_PART)) add(findPart(part), index, index + part.length);
    return repeats;
  };
}
