import { at } from '@medalist/core';

/** Rewritten text that remembers its source: UTF-16 unit `i` came from `starts[i]` up to `ends[i]` of the original. */
export interface Aligned {
  text: string;
  starts: number[];
  ends: number[];
}

export function alignedFrom(text: string): Aligned {
  const starts: number[] = [];
  const ends: number[] = [];
  for (const character of text) {
    const start = starts.length;
    for (let unit = 0; unit < character.length; unit++) {
      starts.push(start);
      ends.push(start + character.length);
    }
  }
  return { text, starts, ends };
}

export function sliceOf(source: Aligned, from: number, to: number): Aligned {
  if (from === 0 && to === source.text.length) return source;
  return {
    text: source.text.slice(from, to),
    starts: source.starts.slice(from, to),
    ends: source.ends.slice(from, to),
  };
}

/** Adds `text` to the result, as having come from wherever `source`'s unit `index` did, or its units `index` to `last`. */
export type Emit = (text: string, index: number, last?: number) => void;

/** New aligned text, made of what `write` emits. */
export function derive(source: Aligned, write: (emit: Emit) => void): Aligned {
  const result: Aligned = { text: '', starts: [], ends: [] };
  write((text, index, last = index) => {
    result.text += text;
    for (let unit = 0; unit < text.length; unit++) {
      result.starts.push(at(source.starts, index));
      result.ends.push(at(source.ends, last));
    }
  });
  return result;
}

/** Replaces each match of a global `pattern` with what `replace` emits for it, and keeps the rest. */
export function rewrite(
  source: Aligned,
  pattern: RegExp,
  replace: (match: string, index: number, emit: Emit) => void,
): Aligned {
  const { text } = source;
  if (text.search(pattern) < 0) return source;
  return derive(source, (emit) => {
    let position = 0;
    const keepUpTo = (end: number) => {
      for (; position < end; position++) emit(text.charAt(position), position);
    };
    for (const match of text.matchAll(pattern)) {
      keepUpTo(match.index);
      replace(match[0], match.index, emit);
      position += match[0].length;
    }
    keepUpTo(text.length);
  });
}

/** Replaces each character that matches `pattern`; an empty replacement removes it. */
export function mapCharacters(source: Aligned, pattern: RegExp, replace: (character: string) => string): Aligned {
  return rewrite(source, pattern, (character, index, emit) => emit(replace(character), index));
}

/** The matches of a global `pattern`, each as its own aligned text. */
export function matchesOf(source: Aligned, pattern: RegExp): Aligned[] {
  const matches: Aligned[] = [];
  // `matchAll` would compile a copy of the pattern on every call, which costs more than matching a short word.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(source.text); match !== null; match = pattern.exec(source.text)) {
    matches.push(sliceOf(source, match.index, pattern.lastIndex));
  }
  return matches;
}

/** A pattern that matches `text` literally. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
