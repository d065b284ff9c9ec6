import { spawnSync } from 'node:child_process';
import { afterEach, expect, test, vi } from 'vitest';
import { isRunning, ownBirth } from './processes.ts';

const endedPid = spawnSync(process.execPath, ['--version']).pid;

afterEach(() => vi.restoreAllMocks());

test('this process runs, and one that has ended does not', () => {
  expect([isRunning(process.pid), isRunning(process.pid, ownBirth()), isRunning(endedPid)]).toEqual([
    true,
    true,
    false,
  ]);
});

test.runIf(process.platform === 'linux')('a later process with the same id is another', () => {
  expect(isRunning(process.pid, '1')).toBe(false);
});

test("another user's process runs, even where /proc does not show it", () => {
  vi.spyOn(process, 'kill').mockImplementation(() => {
    throw Object.assign(new Error('kill EPERM'), { code: 'EPERM' });
  });
  expect(isRunning(endedPid, '1')).toBe(true);
});
