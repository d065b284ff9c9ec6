import { at } from '@medalist/core';
import type { Encoding } from './encode.ts';
import type { TokenRange } from './template.ts';

/**
 * The tokens that overlap a span of `text` (in UTF-16 units), leaving aside white space at the span's ends. Null when
 * none does, as for a span of characters that the tokenizer drops: callers count those.
 */
export function tokensOfSpan(
  text: string,
  encoding: Encoding,
  span: { charStart: number; charEnd: number },
): TokenRange | null {
  const content = text.slice(span.charStart, span.charEnd);
  const start = span.charEnd - content.trimStart().length;
  const end = span.charStart + content.trimEnd().length;
  const from = encoding.charEnds.findIndex((tokenEnd) => tokenEnd > start);
  if (from < 0 || start >= end) return null;
  let to = from;
  while (to < encoding.ids.length && at(encoding.charStarts, to) < end) to++;
  return to > from ? [from, to] : null;
}
