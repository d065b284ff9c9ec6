import { Worker } from 'node:worker_threads';
import { MedalistError, messageOf } from '@medalist/core';

export const MEMORY_REMEDY =
  'Lower maxBatchTokens, such as with --set maxBatchTokens=1024: each batch then runs in smaller pieces. ' +
  'If that is not enough, add --set gradientCheckpointing=true. A run continues under either. ' +
  'Failing those, lower maxTokens or choose a smaller --model.';

/** How TensorFlow's allocators, XLA and CUDA put it. The binding passes on no status code. */
const OUT_OF_MEMORY = /OOM when allocating|out of memory|failed to allocate|Dst tensor is not initialized/i;

export function explainOutOfMemory(error: unknown): unknown {
  if (!OUT_OF_MEMORY.test(messageOf(error))) return error;
  return new MedalistError('engine', `The device ran out of memory. ${MEMORY_REMEDY}`, { cause: error });
}

const WATCH = `
  const { freemem } = process.getBuiltinModule('node:os');
  const { writeSync } = process.getBuiltinModule('node:fs');
  const { workerData } = process.getBuiltinModule('node:worker_threads');
  const limit = process.constrainedMemory() || Infinity;
  const timer = setInterval(() => {
    const used = process.memoryUsage.rss();
    if (Math.min(freemem(), limit - used) > 0.15 * used) return;
    clearInterval(timer);
    writeSync(2, workerData);
  }, 25);`;

/**
 * Linux kills a process that takes too much memory, and leaves it no last word. So a thread, which runs while a step
 * blocks this one, gives the remedy as memory runs short. Other systems swap instead.
 */
export function watchMemory(): void {
  if (process.platform !== 'linux') return;
  const workerData = `\nMemory is nearly full, and the system may kill this process. ${MEMORY_REMEDY}\n`;
  // Nothing depends on the warning.
  new Worker(WATCH, { eval: true, workerData, execArgv: [] }).on('error', () => undefined).unref();
}
