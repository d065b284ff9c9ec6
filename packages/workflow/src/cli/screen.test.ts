import { expect, test } from 'vitest';
import { formatDuration } from './format.ts';
import { createScreen } from './screen.ts';

function fakeScreen(terminal: { isTTY?: boolean; columns?: number }) {
  const written: string[] = [];
  const clock = { now: 0 };
  return {
    written,
    clock,
    screen: createScreen({ ...terminal, write: (text) => written.push(text) }, () => clock.now),
  };
}

test('a log gets the first step of each fold, then three plain lines a minute', () => {
  const { screen, written, clock } = fakeScreen({});
  for (let step = 1; step <= 60; step++, clock.now += 1000) screen.progress('Fold 0', step / 60, `step ${step}`);
  screen.progress('Fold 1', 0, 'step 1');
  expect(written).toEqual(['Fold 0: step 1\n', 'Fold 0: step 21\n', 'Fold 0: step 41\n', 'Fold 1: step 1\n']);
});

test('a terminal gets a bar, which gives way to lines', () => {
  const { screen, written } = fakeScreen({ isTTY: true, columns: 80 });
  screen.progress('Fold 0', 0.25, 'loss 0.5');
  screen.line('done');
  expect(written).toEqual(['\r\x1b[2KFold 0 ████░░░░░░░░░░░░ loss 0.5', '\r\x1b[2K', 'done\n']);
});

test('a narrow terminal never wraps', () => {
  const { screen, written } = fakeScreen({ isTTY: true, columns: 12 });
  screen.progress('Fold 0', 0.25, 'loss 0.5');
  expect(written).toEqual(['\r\x1b[2KFold 0 loss']);
});

test('durations', () => {
  expect([0.2, 59.6, 187, 3900].map(formatDuration)).toEqual(['0s', '1m00s', '3m07s', '1h05m']);
});
