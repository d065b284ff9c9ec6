import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { binaryProbabilityFormat } from './submissions.ts';
import { meanPredictions, readPredictions, writePredictions } from './predictions.ts';

const part = (ids: string[], values: number[]) => ({
  source: 'test.arrow',
  ids,
  outputs: [Float32Array.from(values)],
});
const classes = (...labelNames: string[]) => [{ name: 'kind', kind: 'class', labelNames } as const];

test('stored labels are found by name, whatever their order', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'predictions-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'test.arrow');
  await writePredictions(path, part(['a', 'b'], [0.25, 0.75, 1, 0]), classes('id', 'spam'));
  expect((await readPredictions(path, classes('spam', 'id'))).outputs).toEqual([Float32Array.of(0.75, 0.25, 0, 1)]);
  await expect(readPredictions(path, classes('ham', 'spam'))).rejects.toThrow('p_ham');
});

test('the mean joins by id', () => {
  const parts = [part(['a', 'b'], [1, 0, 0.5, 0.5]), part(['b', 'a'], [0, 1, 0.5, 0.5])];
  expect(meanPredictions(['a', 'b'], parts, classes('x', 'y'))).toEqual([Float32Array.of(0.75, 0.25, 0.25, 0.75)]);
});

test.each([
  ['"b" has no prediction', part(['a'], [1, 0])],
  ['"a" is predicted twice', part(['a', 'a'], [1, 0, 1, 0])],
  ['"c" is not one of the rows to predict', part(['c'], [1, 0])],
  ['NaN', part(['a', 'b'], [1, 0, NaN, 0])],
  ['-1, 2', part(['a', 'b'], [1, 0, -1, 2])],
  ['0.25, 0.25', part(['a', 'b'], [1, 0, 0.25, 0.25])],
])('refuses: %s', (message, bad) => {
  expect(() => meanPredictions(['a', 'b'], [bad], classes('x', 'y'))).toThrow(message);
});

test('a written probability loses nothing', () => {
  const format = binaryProbabilityFormat('Id', 'Target');
  fc.assert(
    fc.property(fc.float({ min: 0, max: 1, noNaN: true }), (value) => {
      const [, cell] = format.toRow('a', [Float32Array.of(1 - value, value)], classes('0', '1'));
      expect(Math.fround(Number(String(cell)))).toBe(value);
    }),
    { seed: 1 },
  );
});
