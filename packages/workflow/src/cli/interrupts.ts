import { constants } from 'node:os';
import type { Screen } from './screen.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** The reason that work ends with after Ctrl+C or SIGTERM. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(signal: (typeof SIGNALS)[number]) {
    super('Stopped. To continue, run the same command again, without --overwrite.');
    this.exitCode = 128 + constants.signals[signal];
  }
}

export function announceStop(signal: AbortSignal, screen: Screen): void {
  signal.addEventListener('abort', () => screen.line('Stopping once the checkpoint is written.'));
}

/**
 * Runs `work` with Ctrl+C and SIGTERM turned into an abort. Repeats change nothing: the terminal, pnpm and turbo may
 * each deliver the same key press, and none of them may cut the checkpoint short.
 */
export async function withInterrupts<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const listeners = SIGNALS.map((name) => [name, () => controller.abort(new Interrupted(name))] as const);
  for (const [name, listener] of listeners) process.on(name, listener);
  try {
    return await work(controller.signal);
  } finally {
    for (const [name, listener] of listeners) process.off(name, listener);
  }
}
