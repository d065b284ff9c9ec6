import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readScalars } from '@medalist/report';
import type { TrainEvent } from '@medalist/tasks';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { logScalars } from './scalars.ts';

const folder = mkdtempSync(join(tmpdir(), 'medalist-scalars-'));
afterAll(() => rmSync(folder, { recursive: true }));
const events = join(folder, 'events');
const loop = { metric: 'f1', screen: { line: vi.fn() } };

/** The events of three epochs, whose losses are `loss`. */
function training(epochSteps: number, loss: number): TrainEvent[] {
  return [0, 1, 2].flatMap((epoch): TrainEvent[] => [
    ...Array.from({ length: epochSteps }, (_, place): TrainEvent => {
      const step = epoch * epochSteps + place + 1;
      return { kind: 'step', step, totalSteps: 3 * epochSteps, epoch, loss, tokensPerSecond: 1, secondsLeft: 1 };
    }),
    {
      kind: 'epoch',
      summary: { epoch, trainLoss: loss, validLoss: null, validScore: 1, headScores: { a: 0 }, residentBytes: 1 },
    },
  ]);
}

const stepsOf = (tag: string) => readScalars(events, tag).map(({ step }) => step);

test('each step is there once, wherever training is killed and from whichever checkpoint it resumes', () => {
  const all = training(3, 1);
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(all.length), fc.nat(all.length)), { maxLength: 4 }), (deaths) => {
      rmSync(events, { force: true });
      let checkpoint = 0;
      for (const [saved, killed] of deaths) {
        all.slice(checkpoint, killed).forEach(logScalars({ events }, loop));
        checkpoint = Math.max(checkpoint, Math.min(saved, killed));
      }
      all.slice(checkpoint).forEach(logScalars({ events }, loop));
      expect(stepsOf('step/training loss')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
      for (const tag of ['training loss', 'f1', 'head a']) expect(stepsOf(`epoch/${tag}`)).toEqual([1, 2, 3]);
    }),
    { seed: 1 },
  );
});

test("a student's scalars replace its teacher's, and a long training has at most 1,000 steps", () => {
  [...training(2, 7), ...training(1001, 1)].forEach(logScalars({ events }, loop));
  const points = ['step', 'epoch'].flatMap((group) => readScalars(events, `${group}/training loss`));
  expect(new Set(points.map(({ value }) => value))).toEqual(new Set([1]));
  expect(stepsOf('step/training loss')).toHaveLength(751);
  expect(stepsOf('step/training loss').at(-1)).toBe(3003);
});

test('a file that cannot be written is told once, and stops nothing', () => {
  mkdirSync(join(folder, 'taken'));
  training(2, 1).forEach(logScalars({ events: join(folder, 'taken') }, loop));
  expect(loop.screen.line.mock.calls).toEqual([[expect.stringContaining('Training goes on')]]);
});
