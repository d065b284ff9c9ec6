import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { MedalistError } from '@medalist/core';

const APP = join(import.meta.dirname, '..', '..', 'apps', 'hallucination', 'dist', 'main.js');

/** Seconds from starting the hallucination app's `train` to its first finished step. */
export async function secondsToFirstStep(args: readonly string[]): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, [APP, 'train', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  try {
    for await (const line of createInterface(child.stdout)) {
      if (line.includes('step 1/')) return (performance.now() - start) / 1000;
    }
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
  throw new MedalistError('training', 'The app ended before its first step; its error is above.');
}
