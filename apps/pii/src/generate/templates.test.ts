import { at, createRandom } from '@medalist/core';
import { entitiesOf, tagsOf } from '@medalist/data';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shown } from '../../fixtures/marked.ts';
import { toRecord } from '../essays.ts';
import { SCORED_TYPES, UNSCORED_TYPES } from '../types.ts';
import { toEssay } from './essay.ts';
import { expand, textOf } from './grammar.ts';
import { templateEssay, templateEssays } from './templates.ts';

const options = fc.record({
  seed: fc.nat(),
  words: fc.integer({ min: 1, max: 200 }),
  cleanShare: fc.constantFrom(0, 0.3, 1),
});

function forAnyEssay(check: (pieces: ReturnType<typeof templateEssay>) => void): void {
  fc.assert(
    fc.property(fc.nat(), options, (index, own) => check(templateEssay(index, own))),
    { seed: 1, numRuns: 300 },
  );
}

describe('any essay', () => {
  test('is rebuilt by its tokens and their spaces', () => {
    forAnyEssay((pieces) => {
      const { tokens, trailing_whitespace: spaces, full_text: text } = toRecord(toEssay(pieces, 0));
      expect(tokens.map((token, word) => (at(spaces, word) ? `${token} ` : token)).join('')).toBe(text);
      expect(tokens).not.toContain('');
      expect(text).not.toMatch(/[<>{}|¶]|undefined/);
    });
  });

  test("has valid BIO labels, of which only the author's are the competition's", () => {
    forAnyEssay((pieces) => {
      const { tokens, labels, all_labels: all = [] } = toRecord(toEssay(pieces, 0));
      const entities = entitiesOf(all);
      const scored = entities.filter(({ type }) => SCORED_TYPES.includes(type));
      expect(all).toEqual(tagsOf(entities, tokens.length));
      expect(labels).toEqual(tagsOf(scored, tokens.length));
    });
  });

  test('labels exactly the values that were put in, and leaves no email out', () => {
    forAnyEssay((pieces) => {
      const values = pieces.flatMap(({ type, text }) => (type ? [`${type} ${text}`] : []));
      expect(shown(toEssay(pieces, 0))).toEqual(values);
      expect(pieces.filter(({ type, text }) => !type && /\w@\w/.test(text))).toEqual([]);
    });
  });
});

describe('many essays', () => {
  const style = { seed: 5, words: 100, cleanShare: 0.4 };
  const textsOf = (more: object) => Array.from(templateEssays({ ...style, count: 20, ...more }), ({ text }) => text);
  const essays = [...templateEssays({ ...style, count: 500 })];
  const typesOf = ({ tags }: { tags: readonly string[] }) => entitiesOf(tags).map(({ type }) => type);

  test('depend on the seed and on their number alone', () => {
    const texts = textsOf({ first: 0 });
    expect(textsOf({ first: 10, count: 10 })).toEqual(texts.slice(10));
    expect(textsOf({ first: 0, seed: 6 }).filter((text) => texts.includes(text))).toEqual([]);
  });

  test('have every type, and never the same text', () => {
    expect(new Set(essays.flatMap(typesOf))).toEqual(new Set([...SCORED_TYPES, ...UNSCORED_TYPES]));
    expect(new Set(essays.map(({ text }) => text)).size).toBe(essays.length);
  });

  test('have the share without details, and the length, that were asked for', () => {
    const clean = essays.filter((essay) => !typesOf(essay).some((type) => SCORED_TYPES.includes(type)));
    expect(clean.length / essays.length).toBeCloseTo(0.4, 1);
    expect(clean.flatMap(typesOf)).toContain('EMAIL_OTHER');
    const meanWords = textsOf({ words: 400, count: 50 }).join(' ').split(/\s+/).length / 50;
    expect(Math.abs(meanWords - 400)).toBeLessThan(50);
  });
});

test('a template gives every text that it allows, and no other', () => {
  const random = createRandom(1);
  const texts = Array.from({ length: 200 }, () => textOf(expand('a{|b{1|2}}\n  <c>¶', [{ c: 'x|y' }], random)));
  expect(new Set(texts)).toEqual(new Set(['a', 'ab1', 'ab2', 'x\n', 'y\n']));
  expect(() => expand('{a|b', [], random)).toThrow('Unbalanced');
});
