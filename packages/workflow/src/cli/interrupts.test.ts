import { expect, test } from 'vitest';
import { withInterrupts } from './interrupts.ts';

test('real signals, even repeated, abort the work and spare the process', async () => {
  const listeners = process.listenerCount('SIGTERM');
  const reason = await withInterrupts(async (signal) => {
    for (let delivery = 0; delivery < 2; delivery++) {
      const delivered = new Promise((resolve) => process.once('SIGTERM', resolve));
      process.kill(process.pid, 'SIGTERM');
      await delivered;
    }
    return signal.reason as unknown;
  });
  expect(reason).toMatchObject({ exitCode: 143 });
  expect(process.listenerCount('SIGTERM')).toBe(listeners);
});
