import { at } from '@medalist/core';
import { beforeAll, expect, test } from 'vitest';
import { dropout, seededDropout, startEngine, tf, withExecution } from '../index.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

const SIDE = 512;
const SIZE = SIDE * SIDE;
/** Five standard errors: a fair mask passes each check but once in a million. */
const LIMIT = 5;

function mask(seed: number, site: string, rate = 0.1): Float32Array {
  const masks = seededDropout(tf.scalar(seed, 'int32'));
  return dropout(tf.ones([SIDE, SIDE]), masks(site, rate)).dataSync<'float32'>();
}

/** How many standard errors the joint drops of two masks at rate 0.1 lie from those of independent ones. */
function dependence(first: Float32Array, second: Float32Array, shift = 0): number {
  const count = SIZE - shift;
  let both = 0;
  for (let index = 0; index < count; index++) both += Number(first[index] === 0 && second[index + shift] === 0);
  return Math.abs(both - 0.01 * count) / Math.sqrt(0.0099 * count);
}

test.each([0.1, 0.5, 0.9])('drops a share of %d and scales the rest', (rate) => {
  const values = mask(1, 'site', rate);
  const dropped = values.filter((value) => value === 0).length;
  expect(Math.abs(dropped - rate * SIZE) / Math.sqrt(rate * (1 - rate) * SIZE)).toBeLessThan(LIMIT);
  expect(new Set(values)).toEqual(new Set([0, Math.fround(1 / (1 - rate))]));
});

test('masks are independent between seeds, sites and neighbouring elements', () => {
  const first = mask(1, 'site');
  expect(dependence(first, first)).toBeGreaterThan(100);
  for (const other of [mask(2, 'site'), mask(1, 'another site')]) expect(dependence(first, other)).toBeLessThan(LIMIT);
  for (const shift of [1, 2, 3, 8, 32, SIDE, SIDE + 1]) expect(dependence(first, first, shift)).toBeLessThan(LIMIT);
});

test('drops per row and per column vary as a binomial does', () => {
  const values = mask(3, 'site');
  for (const [outer, inner] of [
    [SIDE, 1],
    [1, SIDE],
  ] as const) {
    let chiSquare = 0;
    for (let line = 0; line < SIDE; line++) {
      let dropped = 0;
      for (let index = 0; index < SIDE; index++) dropped += Number(at(values, line * outer + index * inner) === 0);
      chiSquare += (dropped - 0.1 * SIDE) ** 2 / (0.09 * SIDE);
    }
    expect(Math.abs(chiSquare - SIDE) / Math.sqrt(2 * SIDE)).toBeLessThan(LIMIT);
  }
});

test('XLA draws the same mask', () => {
  const [compiled, plain] = (['fused', 'off'] as const).map((xla) =>
    withExecution({ xla }, () => mask(4, 'site').join()),
  );
  expect(compiled === plain).toBe(true);
});
