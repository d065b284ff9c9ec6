import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { entityScores, fBeta, type TagScores, tokenScores } from './index.ts';

const pairOf = <T extends z.ZodType>(item: T) => z.tuple([z.array(z.array(item)), z.array(z.array(item))]);
const byName = z.record(z.string(), z.array(z.number()));
const reference = z
  .object({
    tags: pairOf(z.string()),
    entities: pairOf(z.object({ type: z.string(), firstWord: z.number(), endWord: z.number() })),
    tokenF5: byName,
    entityF1: byName,
  })
  .parse(JSON.parse(readFileSync(new URL('../fixtures/tagging.json', import.meta.url), 'utf8')));

function expectScores(scores: TagScores, expected: Record<string, number[]>): void {
  const found = [['all', scores] as const, ...scores.byType];
  expect(found.map(([name]) => name)).toEqual(Object.keys(expected));
  for (const [name, { precision, recall, f }] of found) {
    [precision, recall, f].forEach((score, index) => expect(score).toBeCloseTo(expected[name]?.[index] ?? NaN, 12));
  }
}

test('token F5 matches scikit-learn', () => expectScores(tokenScores(...reference.tags, 5), reference.tokenF5));

test('entity F1 matches seqeval', () => expectScores(entityScores(...reference.entities), reference.entityF1));

test('a wrong prefix is a false positive and a false negative', () => {
  const counts = { truePositives: 1, falsePositives: 1, falseNegatives: 1 };
  expect(tokenScores([['B-X', 'I-X']], [['B-X', 'B-X']])).toMatchObject(counts);
  expect(fBeta({ truePositives: 8, falsePositives: 4, falseNegatives: 2 }, 5).f).toBeCloseTo(0.7939, 4);
});

test('nothing to find scores 0, and lengths that differ are refused', () => {
  expect(tokenScores([['O']], [['O']])).toMatchObject({ precision: 0, recall: 0, f: 0 });
  expect(() => tokenScores([['O']], [[]])).toThrow('1 tags of document 1 against 0');
  expect(() => entityScores([[]], [])).toThrow('1 documents against 0');
});
