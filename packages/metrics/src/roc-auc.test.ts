import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { rocAuc } from './index.ts';

const cases = z
  .array(z.object({ name: z.string(), labels: z.array(z.number()), scores: z.array(z.number()), auc: z.number() }))
  .parse(JSON.parse(readFileSync(new URL('../fixtures/roc-auc.json', import.meta.url), 'utf8')));

test.each(cases)('matches scikit-learn: $name', ({ labels, scores, auc }) => {
  expect(rocAuc(labels, scores)).toBeCloseTo(auc, 12);
});

test('equals the share of positive-negative pairs in the right order, ties counting half', () => {
  const scores = fc.array(fc.integer({ min: -12, max: 12 }), { minLength: 1 });
  fc.assert(
    fc.property(scores, scores, (positives, negatives) => {
      const pairs = positives.flatMap((high) => negatives.map((low) => (Math.sign(high - low) + 1) / 2));
      const labels = Int32Array.from([...positives.map(() => 1), ...negatives.map(() => 0)]);
      const auc = rocAuc(labels, Float32Array.from([...positives, ...negatives]));
      expect(auc).toBeCloseTo(pairs.reduce((sum, win) => sum + win) / pairs.length, 12);
    }),
    { seed: 1 },
  );
});

test.each([
  [[1, 1], [0.1, 0.2], 'undefined for 2 positive and 0 negative rows'],
  [[], [], 'undefined for 0 positive and 0 negative rows'],
  [[0, 1], [0.1, NaN], 'row 2 has NaN'],
  [[0, 1], [-Infinity, 0], 'row 1 has -Infinity'],
  [[0, 2], [0.1, 0.2], 'labels 0 and 1, but row 2 has 2'],
  [[0, 1], [0.1], '2 labels and 1 scores'],
])('rejects labels %j with scores %j', (labels, scores, message) => {
  expect(() => rocAuc(labels, scores)).toThrow(message);
});
