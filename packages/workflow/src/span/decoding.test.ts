import { join } from 'node:path';
import { at, createRandom } from '@medalist/core';
import type { Question } from '@medalist/data';
import { loadTokenizer } from '@medalist/tokenize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toQuestion } from '../../test/answering.ts';
import { answerOf, choose, NO_THRESHOLDS, type Thresholds } from './answers.ts';
import { ANSWER_F1, MICRO_F1, spanConfig } from './description.ts';
import { type Guesses, mix } from './guesses.ts';
import { encodeQuestion } from './pieces.ts';
import { scoreVerdicts } from './scoring.ts';
import { type Case, fitThresholds, searchThresholds, toCase, verdictsUnder } from './thresholds.ts';

const START = { long: 0.5, short: 0.5 };
const NOTHING: Guesses = { longs: [], shorts: [], yes: 0, no: 0, noLong: 1, noShort: 1 };
const guess = (start: number, end: number, probability: number) => ({ start, end, probability });
const [answerable, unanswerable] = ['we oslo', 'we like'].map((text) =>
  toQuestion({ id: '0', title: '', paragraphs: [text, 'the course'] }),
) as [Question, Question];

/** Guesses with these scores, for the first paragraph and its second word or else for the second. */
function guessesOf(scores: Thresholds, isFirst: boolean): Guesses {
  const start = isFirst ? 0 : 4;
  return {
    ...{ ...NOTHING, noLong: 1 - scores.long, noShort: 1 - scores.short },
    ...{ longs: [guess(start, start + 4, scores.long)], shorts: [guess(start + 2, start + 3, scores.short)] },
  };
}

test('the short answer is the likeliest of YES, NO and the spans within the long answer', () => {
  const guesses = {
    ...{ ...NOTHING, noLong: 0.125, noShort: 0.25, longs: [guess(0, 4, 0.375), guess(4, 8, 0.3)] },
    shorts: [guess(5, 6, 0.3), guess(1, 3, 0.25)],
  };
  expect(answerOf(answerable, guesses, NO_THRESHOLDS)).toEqual({
    ...{ long: { start: 0, end: 4 }, short: { start: 1, end: 3 }, text: 'we oslo' },
    ...{ confidence: 0.25, longScore: 0.75, shortScore: 0.5 },
  });
  expect(choose({ ...guesses, no: 0.26 }, NO_THRESHOLDS).short).toBe('NO');
  expect(choose(guesses, { long: 0.7, short: 0.5 })).toMatchObject({ long: { start: 0 }, short: null });
  expect(choose(NOTHING, NO_THRESHOLDS)).toMatchObject({ long: null, short: null });
});

test('a mixture adds up what its members give to the same units', () => {
  const members = [[guess(1, 2, 0.5), guess(2, 3, 0.25)], [guess(2, 3, 0.5)]].map((shorts) => [{ ...NOTHING, shorts }]);
  expect(mix(members)).toEqual([{ ...NOTHING, shorts: [guess(2, 3, 0.375), guess(1, 2, 0.25)] }]);
});

test.each([MICRO_F1, ANSWER_F1])('the search finds the best $name of any pair of thresholds', (metric) => {
  const score = fc.integer({ min: 0, max: 8 }).map((eighths) => eighths / 8);
  const drawn = fc.tuple(fc.record({ long: score, short: score }), fc.boolean(), fc.boolean());
  const grid = [...Array(9).keys()].map((eighths) => eighths / 8);
  fc.assert(
    fc.property(fc.array(drawn, { maxLength: 20 }), (all) => {
      const cases = all.map(([scores, isFirst, has]) =>
        toCase(has ? answerable : unanswerable, guessesOf(scores, isFirst), metric),
      );
      const scoreOf = (thresholds: Thresholds) =>
        scoreVerdicts(
          cases.map((own) => verdictsUnder(own, thresholds)),
          metric,
        ).score;
      const best = Math.max(...grid.flatMap((long) => grid.map((short) => scoreOf({ long, short }))));
      expect(scoreOf(searchThresholds(cases, START))).toBeCloseTo(best, 10);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a question's own answer has no say in the thresholds that score it", () => {
  const random = createRandom(0);
  const draw = (question: Question) => toCase(question, guessesOf({ long: random(), short: random() }, true), MICRO_F1);
  const cases = Array.from({ length: 20 }, () => draw(random() < 0.5 ? answerable : unanswerable));
  const job = {
    shares: cases.map((_, place) => place % 2),
    config: spanConfig.parse({ model: 'm' }),
    metric: MICRO_F1,
  };
  const changed = cases.map((own, place): Case => (place % 2 === 0 ? draw(unanswerable) : own));
  const [before, after] = [fitThresholds(cases, job), fitThresholds(changed, job)];
  expect(at(after.heldOut, 0)).toEqual(at(before.heldOut, 0));
  expect(at(after.heldOut, 1)).not.toEqual(at(before.heldOut, 1));
});

test('an answer in characters goes to pieces and comes back, in text without spaces too', async () => {
  const tokenizer = await loadTokenizer(join(import.meta.dirname, '../../fixtures/encoder'));
  const short = { start: 4, end: 7 };
  const annotations = [{ long: null, short: [short], yesNo: null }];
  const question = { ...answerable, context: '😀他在北京市。', units: null, candidates: null, annotations };
  const encoded = encodeQuestion(tokenizer, question);
  expect(encoded.row.target).toEqual({ type: 'short', from: 3, to: 6 });
  const guesses = encoded.toUnits({ ...NOTHING, longs: [], shorts: [{ from: 3, to: 6, probability: 1 }] });
  expect(answerOf(question, guesses, NO_THRESHOLDS)).toMatchObject({ long: null, short, text: '北京市' });
  expect(encodeQuestion(tokenizer, { ...question, context: '😀他在\u200b\u200b\u200b。' }).row.target).toBeNull();
});
