import { setImmediate } from 'node:timers/promises';

/** A long computation that yields wherever it may be paused. */
export type Work<T> = Generator<void, T, void>;

const MILLISECONDS_BETWEEN_PAUSES = 50;

/** Runs work to its end, letting the event loop turn meanwhile. Rejects with the signal's reason once it is aborted. */
export async function runPaced<T>(work: Work<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    await setImmediate();
    signal?.throwIfAborted();
    const pauseAt = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < pauseAt);
  }
}
