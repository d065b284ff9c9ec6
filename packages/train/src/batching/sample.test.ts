import { at, createRandom } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleRows } from './sample.ts';

test('each row comes as often as its weight says, to within one', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }), fc.integer(), (weights, seed) => {
      const drawn = sampleRows([...weights.keys()], (row) => at(weights, row), createRandom(seed));
      const total = weights.reduce((sum, weight) => sum + weight);
      expect(drawn).toHaveLength(weights.length);
      weights.forEach((weight, row) => {
        const count = drawn.filter((other) => other === row).length;
        expect(Math.abs(count - (weight * weights.length) / total)).toBeLessThan(1);
      });
    }),
    { seed: 1 },
  );
});
