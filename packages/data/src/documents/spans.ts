import { at, MedalistError } from '@medalist/core';
import { z } from 'zod';
import { quote } from '../columns.ts';
import { fromCodePoints } from './code-points.ts';
import type { TaggedDocument } from './document.ts';
import { splitWords } from './split-words.ts';

/** In UTF-16 units. */
export interface Span {
  type: string;
  start: number;
  end: number;
}

type Source = Pick<TaggedDocument, 'id' | 'where' | 'text'>;

const KEYS = {
  start: ['start', 'start_position', 'start_offset', 'start_char', 'begin'],
  end: ['end', 'end_position', 'end_offset', 'end_char'],
  type: ['type', 'label', 'entity_type', 'entity_group', 'entity', 'tag'],
  value: ['entity_value', 'value', 'text'],
};
const fieldsSchema = z.record(z.string(), z.unknown());
const offset = z.int().nonnegative();
const spanSchema = z.object({
  start: offset,
  end: offset,
  type: z.string().trim().min(1),
  value: z.string().optional(),
});

/** An object under any of the usual keys, or spaCy's and doccano's `[start, end, type]`. */
function fieldsOf(item: unknown): Record<string, unknown> {
  if (Array.isArray(item)) return { start: item[0], end: item[1], type: item[2] };
  const given = fieldsSchema.safeParse(item).data ?? {};
  const find = (keys: string[]) => keys.map((key) => given[key] ?? undefined).find((value) => value !== undefined);
  return Object.fromEntries(Object.entries(KEYS).map(([field, keys]) => [field, find(keys)]));
}

export function looksLikeSpan(item: unknown): boolean {
  return fieldsOf(item).end !== undefined;
}

/** A file's spans, whose offsets count code points. */
export function parseSpans(items: readonly unknown[], { text, where }: Source): Span[] {
  const toUnits = fromCodePoints(text);
  return items.map((item, index) => {
    const invalid = (problem: string) => new MedalistError('input', `${where}: span ${index + 1} ${problem}`);
    const given = spanSchema.safeParse(fieldsOf(item)).data;
    if (!given) throw invalid('is not a span. Write {"start": 0, "end": 4, "type": "PERSON"} or [0, 4, "PERSON"].');
    const [start, end] = [toUnits(given.start), toUnits(given.end)];
    const range = `runs from ${given.start} to ${given.end}`;
    const remedy =
      given.value !== undefined && given.value === text.slice(given.start, given.end)
        ? 'Its offsets count UTF-16 units. Count code points, as Python does.'
        : 'Count code points from 0, and end one past the last character.';
    if (start >= end) throw invalid(`${range}, so it is empty. ${remedy}`);
    if (end > text.length) throw invalid(`${range}, past the end of the text. ${remedy}`);
    if (given.value !== undefined && given.value !== text.slice(start, end)) {
      throw invalid(`${range}, which is ${quote(text.slice(start, end))} and not ${quote(given.value)}. ${remedy}`);
    }
    return { type: given.type, start, end };
  });
}

/** In order, once each, and without white space at their ends. */
function tidySpans(spans: readonly Span[], { text, where }: Source): Span[] {
  const describe = ({ type, start, end }: Span) => `${type} ${quote(text.slice(start, end))}`;
  const trimmed = spans.map((span) => {
    const value = text.slice(span.start, span.end);
    if (value.trim() === '') {
      throw new MedalistError('input', `${where}: the span ${describe(span)} is blank. Correct or remove it.`);
    }
    return { type: span.type, start: span.end - value.trimStart().length, end: span.start + value.trimEnd().length };
  });
  return trimmed
    .sort((a, b) => a.start - b.start)
    .filter((span, index) => {
      const last = trimmed[index - 1];
      if (!last || last.end <= span.start) return true;
      if (last.start === span.start && last.end === span.end && last.type === span.type) return false;
      throw new MedalistError(
        'input',
        `${where}: the spans ${describe(last)} and ${describe(span)} overlap, and a word takes one tag. Remove one.`,
      );
    });
}

/** Splits the text into words, and cuts a word in which a span starts or ends, so that every span is kept exactly. */
export function documentFromSpans(source: Source, given: readonly Span[]): TaggedDocument {
  const spans = tidySpans(given, source);
  const words = splitWords(source.text);
  const [starts, ends, tags]: [number[], number[], string[]] = [[], [], []];
  let next = 0;
  words.starts.forEach((wordStart, word) => {
    for (let start = wordStart; start < at(words.ends, word);) {
      while ((spans[next]?.end ?? Infinity) <= start) next++;
      const span = spans[next] ?? { type: '', start: Infinity, end: Infinity };
      const isInside = span.start <= start;
      tags.push(isInside ? `${span.start === start ? 'B' : 'I'}-${span.type}` : 'O');
      starts.push(start);
      ends.push((start = Math.min(at(words.ends, word), isInside ? span.end : span.start)));
    }
  });
  const { id, where, text } = source;
  return { id, where, text, starts: Int32Array.from(starts), ends: Int32Array.from(ends), tags };
}
