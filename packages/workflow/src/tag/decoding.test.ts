import { at, createRandom } from '@medalist/core';
import { entitiesOf, joinWords, tagsOf } from '@medalist/data';
import { tokenScores } from '@medalist/metrics';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { TagDataset } from './dataset.ts';
import { tagConfig, type TagFilter, type Tagging, type TagConfig } from './description.ts';
import { findCandidates, joinCandidates, tidyEntities } from './entities.ts';
import { fitDecoding } from './fit-decoding.ts';
import { fitMemberWeights } from './member-weights.ts';
import { matchAnswers } from './scoring.ts';

const F5 = { name: 'micro_f5', unit: 'word', beta: 5 } as const;
const DEFAULT = 1 / 26;

/** A word, its true tag, and what a model gives to A and to B. */
type Word = [text: string, tag: string, a: number, b?: number];

function fit(documents: Word[][], description: Pick<Tagging<TagConfig>, 'rules' | 'filters'> = {}) {
  const rows = [...documents.keys()];
  const dataset: TagDataset = {
    ...{ types: ['A', 'B'], unscoredTypes: [], labels: [], split: rows.map(() => 'train') },
    ...{ firstCopy: Int32Array.from(rows), foldOfRow: new Int32Array(rows.length) },
    documents: documents.map((words, row) => ({
      ...{ id: String(row), where: '', ...joinWords(words.map(([text]) => text)) },
      tags: words.map(([, tag]) => tag),
    })),
  };
  const values = documents.map((words) => Float32Array.from(words.flatMap(([, , a, b = 0]) => [1 - a - b, a, b, 1])));
  const config = tagConfig.parse({ model: 'any' });
  return fitDecoding({ metric: F5, ...description }, { config, dataset, rows, values });
}

const GAP: Word = ['and', 'O', 0];
const repeated = (count: number, words: Word[]) => Array.from({ length: count }, () => words);

test('a threshold of 0.5 is the argmax, and the beginnings part neighbours', () => {
  const word = fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: 4, maxLength: 4 });
  const property = fc.property(fc.array(word), (words) => {
    const values = Float32Array.from(words.flat());
    fc.pre(words.every((own) => new Set(Float32Array.from(own)).size === 4));
    const classes = ['O', 'A', 'B'];
    const tags = words.map((own, index) => {
      const best = own.indexOf(Math.max(...own.slice(0, 3)));
      return best === 0 ? 'O' : `${at(values, 4 * index + 3) > 0.5 ? 'B' : 'I'}-${at(classes, best)}`;
    });
    const candidates = findCandidates({ classes, values }, { typeCount: 2, floor: 0 });
    expect(joinCandidates(candidates, { shared: 0.5, byType: {}, begins: 0.5 })).toMatchObject(entitiesOf(tags));
  });
  fc.assert(property, { seed: 1 });
});

test('unscored types count as O, unless any type is wanted', () => {
  const words = { classes: ['O', 'A', 'OTHER'], values: Float32Array.of(0.25, 0.25, 0.5, 1) };
  expect(findCandidates(words, { typeCount: 1, floor: 0 })).toMatchObject([{ type: 'A', strength: 0.25 }]);
  expect(findCandidates(words, { typeCount: 2, floor: 0, anyType: true })).toMatchObject([
    { type: 'OTHER', strength: 0.75 },
  ]);
});

test("the word metric of entities is that of the documents' whole tags", () => {
  const tag = fc.constantFrom('O', 'O', 'B-A', 'I-A', 'B-B');
  const property = fc.property(fc.array(fc.tuple(tag, tag)), (pairs) => {
    const [truth, entities] = [entitiesOf(pairs.map(([a]) => a)), entitiesOf(pairs.map(([, b]) => b))];
    const whole = tokenScores([tagsOf(truth, pairs.length)], [tagsOf(entities, pairs.length)], 5);
    expect(matchAnswers(F5, [{ truth, entities }])).toEqual(whole);
  });
  fc.assert(property, { seed: 1 });
});

test('much evidence moves each threshold its own way', async () => {
  const words: Word[] = [['a', 'B-A', 0.95], GAP, ['x', 'O', 0.3], GAP, ['b', 'B-B', 0, 0.005]];
  const { decoding, report } = await fit(repeated(400, words));
  expect(decoding.thresholds.byType.A).toBeGreaterThan(0.3);
  expect(decoding.thresholds.byType.B).toBeLessThan(0.005);
  expect(report.score).toBe(1);
});

test('a few false positives and one lucky word move no threshold', async () => {
  const documents = [
    ...repeated(20, [['a', 'B-A', 0.95]]),
    ...repeated(5, [['x', 'O', 0.3]]),
    [['b', 'B-B', 0, 0.005] as Word],
  ];
  const { thresholds } = (await fit(documents)).decoding;
  expect(Object.values(thresholds.byType)).toEqual([expect.closeTo(DEFAULT), expect.closeTo(DEFAULT)]);
});

test('what only one document teaches reaches the stored thresholds, but not the score', async () => {
  const lucky = repeated(30, [['b', 'B-B', 0, 0.005], GAP]).flat();
  const { decoding, report } = await fit([...repeated(20, [['a', 'B-A', 0.95]]), lucky]);
  expect(decoding.thresholds.byType.B).toBeLessThan(0.005);
  expect(report.types.B?.recall).toBe(0);
});

test('a filter that generalises is kept, and one that only remembers is not', async () => {
  const random = createRandom(1);
  const documents = Array.from({ length: 60 }, (): Word[] => [
    ['ana', 'B-A', 0.9],
    GAP,
    ['hess', 'O', 0.9],
    GAP,
    ['bo', random() < 0.5 ? 'B-A' : 'O', 0.9],
  ]);
  /** Drops the entities whose key was never right. */
  const filterBy = (name: string, keyOf: (id: string, firstWord: number) => string): TagFilter<TagConfig> => ({
    name,
    fit(examples) {
      const right = new Set(
        examples.flatMap(({ document, truth }) => truth.map((e) => keyOf(document.id, e.firstWord))),
      );
      const found = examples.flatMap(({ document, entities }) => entities.map((e) => keyOf(document.id, e.firstWord)));
      return found.filter((key) => !right.has(key));
    },
    load(fitted) {
      const wrong = z.array(z.string()).parse(fitted);
      return ({ document, entities }) => entities.filter((e) => !wrong.includes(keyOf(document.id, e.firstWord)));
    },
  });
  const filters = [filterBy('memory', (id, word) => `${id} ${word}`), filterBy('place', (_, word) => String(word))];
  const { decoding, report } = await fit(documents, { filters });
  expect(report.filters).toMatchObject({ memory: { gain: 0, kept: false }, place: { kept: true } });
  expect(Object.keys(decoding.filters)).toEqual(['place']);
  expect(report.precision).toBeGreaterThan(report.withoutRules.precision);
});

test("of a rule's entities that overlap the first is kept, and gets the model's confidence", () => {
  const words = { classes: ['O', 'A'], values: Float32Array.of(0.5, 0.5, 1, 0.75, 0.25, 0, 1, 0, 0) };
  const span = (firstWord: number, endWord: number) => ({ type: 'A', firstWord, endWord });
  expect(tidyEntities([span(2, 3), span(1, 3), span(0, 2)], words)).toEqual([
    { ...span(0, 2), confidence: 0.375 },
    { ...span(2, 3), confidence: 0 },
  ]);
  expect(() => tidyEntities([span(2, 4)], words)).toThrow('among 3 words');
});

test("members' weights stay near equal on few words, and reach the likeliest mixture on many", () => {
  const evidence = (count: number) =>
    Array.from({ length: count }, (_, word) => ({ likelihoods: word % 4 === 0 ? [0, 1] : [1, 0], weight: 1 }));
  expect(at(fitMemberWeights(evidence(4), 2), 0)).toBeLessThan(0.6);
  expect(at(fitMemberWeights(evidence(4000), 2), 0)).toBeCloseTo(0.75);
});
