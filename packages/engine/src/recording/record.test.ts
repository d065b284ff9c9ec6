import { beforeAll, expect, test } from 'vitest';
import { nativeTensorCount, record, startEngine, type Tensor, tf, Variable } from '../index.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

test('records once for each shape and each plain value', () => {
  let recordings = 0;
  const scale = record(({ x, factor }: { x: Tensor; factor: number }) => {
    recordings++;
    return tf.mul(x, factor);
  });
  const run = (values: number[], factor: number) => scale({ x: tf.tensor1d(values), factor }).arraySync();
  expect([run([1], 2), run([5], 2), recordings]).toEqual([[2], [10], 1]);
  expect([run([1, 2], 2), run([1], 3), recordings]).toEqual([[2, 4], [3], 3]);
});

test('reads and writes of a variable keep their order, and recording writes nothing', () => {
  const variable = Variable.create([], Float32Array.of(1));
  const step = record((x: Tensor) => {
    const before = variable.value();
    variable.assign(tf.sqrt(tf.square(tf.square(x))));
    const between = variable.value();
    variable.assign(tf.add(between, before));
    return [before, between];
  });
  expect(step(tf.scalar(5)).map((value) => value.arraySync())).toEqual([1, 25]);
  expect([...variable.save()]).toEqual([26]);
});

test.each([
  ['reading a value', (x: Tensor) => tf.mul(x, x.dataSync()), 'has no values'],
  ['tf.randomUniform', (x: Tensor) => tf.add(x, tf.randomUniform([2])), 'tf.randomUniform draws'],
  ['tf.dropout', (x: Tensor) => tf.dropout(x, 0.5), 'tf.dropout draws'],
])('%s in a recording is an error that leaves the engine usable', (_, body, message) => {
  expect(() => record(body)(tf.ones([2]))).toThrow(message);
  expect(record((x: Tensor) => tf.neg(x))(tf.ones([2])).arraySync()).toEqual([-1, -1]);
});

test("a tensor does not follow later changes to the caller's array", () => {
  const values = new Float32Array(1024).fill(1);
  const variable = Variable.create([1024], values);
  values.fill(2);
  expect(new Set(variable.save())).toEqual(new Set([1]));
});

test('recording, replaying and disposing leak no tensor', () => {
  const counts = () => [nativeTensorCount(), tf.memory().numTensors];
  const before = counts();
  const variable = Variable.create([2]);
  const step = record((x: Tensor) => {
    variable.assign(tf.add(variable.value(), tf.mul(x, 2)));
    return tf.sum(x);
  });
  for (let index = 0; index < 5; index++) tf.tidy(() => void step(tf.ones([2])));
  expect([...variable.save()]).toEqual([10, 10]);
  step.dispose();
  variable.dispose();
  expect(counts()).toEqual(before);
});
