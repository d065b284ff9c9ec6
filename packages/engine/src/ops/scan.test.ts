import { beforeAll, describe, expect, test } from 'vitest';
import { type Execution, record, scan, startEngine, type Tensor, tf, Variable, withExecution } from '../index.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

const MODES: Partial<Execution>[] = [{ replay: false }, { xla: 'off' }, { xla: 'whole' }];

/** Reads the digits as a number in `base`, and gives the number so far at each digit. */
function readDigits({ digits, base, isReversed }: { digits: Tensor; base: Tensor; isReversed: boolean }) {
  return scan({ state: tf.tensor(0), sequences: digits, shared: base, isReversed }, (total, digit, factor) => {
    const next = tf.add(tf.mul(total, factor), digit);
    return { state: next, output: next };
  });
}

describe.each(MODES)('with %o', (mode) => {
  test.each([
    [false, 123, [1, 12, 123]],
    [true, 321, [321, 32, 3]],
  ])('a scan carries its state, reversed: %s', (isReversed, last, steps) => {
    const run = record(readDigits);
    const input = { digits: tf.tensor([1, 2, 3]), base: tf.scalar(10), isReversed };
    const { state, outputs } = withExecution(mode, () => run(input));
    expect([state.arraySync(), outputs.arraySync()]).toEqual([last, steps]);
  });

  test('a step may not change the shape of its state', () => {
    const run = record((x: Tensor) =>
      scan({ state: x, sequences: x, shared: [] }, (_, slice) => ({ state: slice, output: [] })),
    );
    expect(() => withExecution(mode, () => run(tf.ones([2])))).toThrow('turned a state');
  });
});

test('a recording holds one step, however many it runs', () => {
  let calls = 0;
  const run = record((ones: Tensor) =>
    scan({ state: tf.tensor(0), sequences: ones, shared: [] }, (total, one) => {
      calls++;
      return { state: tf.add(total, one), output: [] };
    }),
  );
  expect([run(tf.ones([4000])).state.arraySync(), calls]).toEqual([4000, 1]);
});

test('sequences of different lengths, and a variable read inside a step, are refused', () => {
  const weight = Variable.create([]);
  const run = record((sequences: Tensor[]) =>
    scan({ state: [], sequences, shared: [] }, () => ({ state: [], output: weight.value() })),
  );
  expect(() => run([tf.ones([2]), tf.ones([3])])).toThrow('one length');
  expect(() => run([tf.ones([2])])).toThrow('reads a variable');
});
