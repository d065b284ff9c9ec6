import { type Aligned, literal, sliceOf } from './aligned.ts';
import type { AddedToken } from './definition.ts';

/** A stretch of text: one added token with its id, or ordinary text between such tokens. */
export interface Section {
  text: Aligned;
  id?: number;
}

const SPACE = /\p{White_Space}/u;
const ENDS_IN_WORD = /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]$/u;
const STARTS_IN_WORD = /^[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u;

function touchesWord(text: string, start: number, end: number): boolean {
  return ENDS_IN_WORD.test(text.slice(Math.max(0, start - 2), start)) || STARTS_IN_WORD.test(text.slice(end, end + 2));
}

/** Splits text around the given tokens: the leftmost match wins, then the longest. No section is empty. */
export function addedTokenSplitter(tokens: readonly AddedToken[]): (text: Aligned) => Section[] {
  const byContent = new Map(tokens.map((token) => [token.content, token]));
  const longestFirst = [...byContent.keys()].filter((content) => content !== '').sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(literal).join('|') || '[]', 'g');

  return (source) => {
    const { text } = source;
    const sections: Section[] = [];
    let position = 0;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match !== null; match = pattern.exec(text)) {
      const token = byContent.get(match[0]);
      let [start, end] = [match.index, pattern.lastIndex];
      if (token === undefined || (token.single_word && touchesWord(text, start, end))) continue;
      while (token.lstrip && start > position && SPACE.test(text.charAt(start - 1))) start--;
      while (token.rstrip && SPACE.test(text.charAt(end))) end++;
      if (position < start) sections.push({ text: sliceOf(source, position, start) });
      sections.push({ text: sliceOf(source, start, end), id: token.id });
      position = end;
    }
    if (position < text.length) sections.push({ text: sliceOf(source, position, text.length) });
    return sections;
  };
}
