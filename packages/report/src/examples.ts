// Rows of the data, with stretches of their text marked.
import { at } from '@medalist/core';
import { type Content, type Drawing, element, omitted, shorten, wholeAt } from './markup.ts';
import type { Example, Examples, Mark, Passage } from './page.ts';

const MAX_EXAMPLES = 24;
const MAX_PASSAGES = 6;
const MAX_MARKS = 16;
/** A text up to this long is shown whole. */
const WHOLE_CHARACTERS = 560;
/** What a longer one keeps on each side of a mark's ends. */
const CONTEXT_CHARACTERS = 90;

type Range = [start: number, end: number];

/** How far a cut moves to fall between two words. */
const WORD_CHARACTERS = 16;

function cutNear(text: string, place: number): number {
  if (place <= 0 || place >= text.length) return place <= 0 ? 0 : text.length;
  const space = text.slice(place, place + WORD_CHARACTERS).search(/\s/);
  return space < 0 ? wholeAt(text, place) : place + space;
}

/** The stretches to show, in order and apart. */
function keptRanges(text: string, marks: readonly Mark[]): Range[] {
  if (text.length <= WHOLE_CHARACTERS) return [[0, text.length]];
  const ends = marks.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  const wanted: Range[] =
    ends.length > 0
      ? ends.map((place) => [place - CONTEXT_CHARACTERS, place + CONTEXT_CHARACTERS])
      : [
          [0, WHOLE_CHARACTERS - 2 * CONTEXT_CHARACTERS],
          [text.length - CONTEXT_CHARACTERS, text.length],
        ];
  const kept: Range[] = [];
  for (const [from, to] of wanted) {
    const [start, end] = [cutNear(text, from), cutNear(text, to)];
    const last = kept.at(-1);
    if (last && start <= last[1]) last[1] = end;
    else kept.push([start, end]);
  }
  return kept;
}

const chip = (tone: Mark['tone'], text: string) => element('span', shorten(text, 160), { class: `chip ${tone}` });

/** Marks can overlap and elements cannot, so the text is cut wherever one starts or ends. */
function markRange(text: string, marks: readonly Mark[], [from, to]: Range): Content {
  const inside = marks.flatMap(({ start, end }) => [start, end]).filter((place) => place > from && place < to);
  const cuts = [...new Set([from, ...inside, to])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, place) => {
    const start = at(cuts, place);
    const over = marks.filter((mark) => mark.start <= start && mark.end >= end);
    const piece = text.slice(start, end).replace(/\n\s*\n/g, '\n');
    if (over.length === 0) return piece;
    const ending = over.filter((mark) => mark.end === end).map(({ tone, label }) => chip(tone, label));
    return [element('mark', piece, { class: [...new Set(over.map(({ tone }) => tone))].join(' ') }), ending];
  });
}

function drawPassage({ name, text, marks: given = [] }: Passage) {
  const marks = given.slice(0, MAX_MARKS);
  const ranges = keptRanges(text, marks);
  // An entity beyond the last mark shown would look as if nothing had marked it.
  const limit = Math.max(given[MAX_MARKS]?.start ?? text.length, ...marks.map(({ end }) => end));
  const shown = ranges.map(([start, end]): Range => [start, Math.min(end, limit)]);
  const gap = element('span', ' … ', { class: 'gap' });
  const body = [
    shown.map((range) => [range[0] > 0 && gap, markRange(text, marks, range)]),
    (shown.at(-1)?.[1] ?? 0) < text.length && gap,
  ];
  return [name !== undefined && element('h4', shorten(name, 60)), element('p', body, { dir: 'auto' })];
}

function drawExample({ source, verdicts, passages }: Example) {
  const head = [verdicts.map(({ tone, text }) => chip(tone, text)), element('small', shorten(source, 80))];
  return element('article', [element('header', head), passages.slice(0, MAX_PASSAGES).map(drawPassage)]);
}

export function drawExamples({ examples }: Examples): Drawing | null {
  if (examples.length === 0) return null;
  const shown = examples.slice(0, MAX_EXAMPLES);
  return {
    body: element('div', shown.map(drawExample), { class: 'examples' }),
    span: 'full',
    omission: omitted(shown.length, examples.length),
  };
}
