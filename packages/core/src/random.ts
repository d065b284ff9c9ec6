import { at } from './at.ts';

/** A seeded stream of numbers in [0, 1). */
export type Random = () => number;

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

const GOLDEN_RATIO_BITS = 0x9e3779b9;

/** An unrelated 32-bit seed for each path under `seed`, such as `deriveSeed(seed, 'fold', 2)`. */
export function deriveSeed(seed: number, ...path: readonly (string | number)[]): number {
  let state = 0;
  for (const byte of Buffer.from(JSON.stringify([seed, ...path]))) state = mix(state + GOLDEN_RATIO_BITS + byte);
  return state;
}

/** The stream for a seed and a path under it. Stored runs depend on these values: never change them. */
export function createRandom(seed: number, ...path: readonly (string | number)[]): Random {
  let state = deriveSeed(seed, ...path);
  return () => {
    state = (state + GOLDEN_RATIO_BITS) >>> 0;
    return mix(state) / 2 ** 32;
  };
}

/** One of the items, each as likely as any other. */
export function pick<T>(items: readonly T[], random: Random): T {
  return at(items, Math.floor(random() * items.length));
}

/** A shuffled copy (Fisher-Yates). */
export function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [at(result, other), at(result, last)];
  }
  return result;
}

/** One draw from the standard normal distribution (Box-Muller). */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
