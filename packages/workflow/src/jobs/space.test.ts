import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trialsOf } from './space.ts';

const valuesOf = (typed: string[], count?: number, seed = 0) =>
  trialsOf(typed, { count, seed }).map(({ values }) => values);

test('a grid has every combination, and names that ignore the order typed', () => {
  expect(valuesOf(['a=1,2', 'b=[[3,4],"x,y"]'])).toEqual([
    { a: '1', b: '[3,4]' },
    { a: '1', b: 'x,y' },
    { a: '2', b: '[3,4]' },
    { a: '2', b: 'x,y' },
  ]);
  const namesOf = (typed: string[]) => new Set(trialsOf(typed, { count: undefined, seed: 0 }).map(({ name }) => name));
  expect(namesOf(['a=1,2', 'model=../x,y'])).toEqual(namesOf(['model=y,../x', 'a=2,1']));
});

test('random trials are distinct, lie in their ranges, and only grow with their count', () => {
  const space = ['rate=1e-5..1e-3:log', 'epochs=2..4', 'dropout=0.0..0.3'];
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 30 }), (seed, count) => {
    const trials = valuesOf(space, count, seed);
    expect(new Set(trials.map((trial) => JSON.stringify(trial))).size).toBe(count);
    expect(valuesOf(space, count + 5, seed).slice(0, count)).toEqual(trials);
    expect(valuesOf(space, count, seed + 1)).not.toEqual(trials);
    for (const { rate, epochs, dropout } of trials) {
      expect(['2', '3', '4']).toContain(epochs);
      expect(Number(rate) >= 1e-5 && Number(rate) <= 1e-3 && Number(dropout) >= 0 && Number(dropout) <= 0.3).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a logarithmic range gives each decade as many draws', () => {
  const rates = valuesOf(['rate=1e-5..1e-3:log', 'other=0.0..1.0'], 1000).map(({ rate }) => Number(rate));
  expect(rates.filter((rate) => rate < 1e-4).length / 1000).toBeCloseTo(0.5, 1);
});

test('a small space gives all that it has', () => {
  expect(
    valuesOf(['epochs=1..3'], 10)
      .map(({ epochs }) => epochs)
      .sort(),
  ).toEqual(['1', '2', '3']);
});

test.each([
  [[], 'needs something to vary'],
  [['a'], 'write KEY='],
  [['a=1,,2'], 'each value once'],
  [['a=[1,2'], 'one JSON list'],
  [['a=3..1'], 'from the lower number'],
  [['a=0..1:log'], 'starts above 0'],
  [['a=1..3'], 'Add --trials'],
  [['a=1', 'a=2'], 'given twice'],
  [[...Array(10).keys()].map((key) => `k${key}=1,2`), 'over 1,000 trials'],
])('%j is refused', (typed, message) => {
  expect(() => valuesOf(typed)).toThrow(message);
});
