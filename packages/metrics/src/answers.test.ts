import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { answerOutcome, microF1Credit, pooledCredit, textScores } from './index.ts';

test("micro F1 follows Kaggle's rule, under which a wrong answer is no false negative", () => {
  const outcomes = [
    answerOutcome(['1:3', '5:6'], '5:6'),
    answerOutcome(['YES'], 'YES'),
    answerOutcome(['1:3'], '1:4'),
    answerOutcome([], 'NO'),
    answerOutcome(['1:3'], null),
    answerOutcome([], null),
  ];
  expect(outcomes).toEqual(['right', 'right', 'wrong', 'spurious', 'missed', 'blank']);
  expect(pooledCredit(outcomes.map(microF1Credit))).toBe(4 / 7);
  expect(pooledCredit([microF1Credit('blank')])).toBe(0);
});

test("exact match and F1 are those of SQuAD 2.0's script", () => {
  const cases = z
    .array(z.tuple([z.array(z.string()), z.string(), z.number(), z.number()]))
    .parse(JSON.parse(readFileSync(new URL('../fixtures/answers.json', import.meta.url), 'utf8')));
  const scores = cases.map(([truths, answer]) => textScores(truths, answer));
  expect(scores.map(({ outcome, f1 }) => [Number(outcome === 'right' || outcome === 'blank'), f1])).toEqual(
    cases.map(([, , exact, f1]): unknown[] => [exact, expect.closeTo(f1, 5)]),
  );
});

test('text without spaces is compared character by character', () => {
  expect(textScores(['《红楼梦》'], '红楼梦。')).toEqual({ outcome: 'right', f1: 1 });
  expect(textScores(['308分'], '308')).toEqual({ outcome: 'wrong', f1: 2 / 3 });
  expect(textScores(['维生素A'], '维生素').f1).toBe(6 / 7);
  expect(textScores(['𠮷野家'], '𠮷').f1).toBe(0.5);
});
