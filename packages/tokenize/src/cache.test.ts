import { expect, test, vi } from 'vitest';
import { cached } from './cache.ts';

test('the cache remembers short keys, and never more than its bound', () => {
  const compute = vi.fn((key: string) => key.length);
  const lengthOf = cached(compute, 2);
  const long = 'x'.repeat(1000);
  expect(['a', 'bb', 'a', 'ccc', 'a', long, long].map(lengthOf)).toEqual([1, 2, 1, 3, 1, 1000, 1000]);
  expect(compute.mock.calls.flat()).toEqual(['a', 'bb', 'ccc', 'a', long, long]);
});
