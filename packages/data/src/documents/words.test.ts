import { readFileSync } from 'node:fs';
import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fixture } from '../../test/files.ts';
import {
  documentFromSpans,
  documentOf,
  entitiesOf,
  fromCodePoints,
  locateEntities,
  splitWords,
  tagsOf,
  toCodePoints,
  wordsOf,
} from '../index.ts';

const PIECES = [
  ...Array.from('aZ7 .-@/:"(é漢😀'),
  '\n',
  '\u00a0',
  '\u0301',
  '\u200d',
  '\ufeff',
  "n't",
  "'s",
  'Dr.',
  '.com',
  '...',
];
const texts = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 40, size: 'max' });

test.each([
  "I|'m| |Dr.| |Ada| |Aune|-|Rønning|,| |and| |can|not| |(|do|n’t|)| |say|...|more|.",
  '(|ada.l-x@mail.example.org|)|,| |https://a-b.example.com/in/ada-l?x=1|.| |www.ada-l.com/a/|.',
  "+1|-|415|-|555|-|0100x12| |(|599)441|-|1237| |$|4.50| |5|%| |U.S.| |Ada|'s",
  '我|叫|李|明|。|OK|👩🏽‍💻|🇳🇴|hi',
  '{|"|name|"|:|"|Ada|"|}',
])('splits %s', (marked) => {
  const expected = marked.split('|').filter((word) => word !== ' ');
  expect(wordsOf(documentOf(marked.replaceAll('|', '')))).toEqual(expected);
});

test('white space is a word, except one space after a word', () => {
  expect(wordsOf(documentOf(' a  b \n\nc\u00a0d\r\n'))).toEqual([
    ' ',
    'a',
    ' ',
    'b',
    '\n\n',
    'c',
    '\u00a0',
    'd',
    '\r\n',
  ]);
});

test('words cover any text in order, and never part a surrogate pair', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const document = documentOf(text);
      let rebuilt = '';
      wordsOf(document).forEach((word, index) => {
        expect(word).toMatch(/^\P{Cs}+$/u);
        rebuilt += (at(document.starts, index) > rebuilt.length ? ' ' : '') + word;
      });
      expect([rebuilt, `${rebuilt} `]).toContain(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['a', 1],
  ['(', 200_000],
  [')', 200_000],
  ['a@', 1],
  ['a-', 399_999],
])('a run of 200,000 times %s is split whole', (unit, count) => {
  expect(splitWords(unit.repeat(200_000)).starts).toHaveLength(count);
});

test('offsets convert as a count of code points', () => {
  fc.assert(
    fc.property(texts, fc.nat(), (text, pick) => {
      const points = Array.from(text);
      const count = pick % (points.length + 1);
      const units = points.slice(0, count).join('').length;
      expect([toCodePoints(text)(units), fromCodePoints(text)(count)]).toEqual([count, units]);
    }),
    { seed: 1 },
  );
});

test('entities match seqeval for tags in any order, and survive as BIO', () => {
  const reference = z
    .object({ tags: z.string(), entities: z.array(z.tuple([z.string(), z.number(), z.number()])) })
    .parse(JSON.parse(readFileSync(fixture('entities.json'), 'utf8')));
  const tags = reference.tags.split(' ');
  const entities = entitiesOf(tags);
  expect(entities.map(({ type, firstWord, endWord }) => [type, firstWord, endWord - 1])).toEqual(reference.entities);
  expect(entitiesOf(tagsOf(entities, tags.length))).toEqual(entities);
});

test('any spans come back exactly, also those that touch or end inside a word', () => {
  fc.assert(
    fc.property(texts, fc.uniqueArray(fc.nat(40)), (text, cuts) => {
      const units = fromCodePoints(text);
      const edges = cuts.filter((cut) => units(cut) <= text.length).sort((a, b) => a - b);
      const spans = edges
        .slice(1)
        .map((end, index) => ({ type: 'X', start: at(edges, index), end }))
        .map((span) => ({ ...span, text: text.slice(units(span.start), units(span.end)) }))
        .filter((span) => span.text === span.text.trim());
      const given = spans.map(({ type, start, end }) => ({ type, start: units(start), end: units(end) }));
      const document = documentFromSpans({ id: '0', where: 'here', text }, given.reverse());
      expect(locateEntities(document, entitiesOf(document.tags ?? []))).toMatchObject(spans);
    }),
    { seed: 1, numRuns: 300 },
  );
});
