import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { hashFile, MedalistError, writeWhole } from '@medalist/core';
import { cacheFolder } from '@medalist/engine';
import { type Job, type Outcome, outcomeSchema } from './job.ts';

const PEER_FOLDER = join(import.meta.dirname, '..', 'peer');

/** Runs a program to its end and returns what it printed. Its errors go to the terminal. */
async function output(program: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'], env: { ...process.env, ...env } });
  const [printed] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (child.exitCode !== 0)
    throw new MedalistError('engine', `${program} ${args[0] ?? ''} failed; its error is above.`);
  return printed;
}

/** A Python with the peer's pinned packages, installed into the cache on first use. */
export async function ensurePython(log: (line: string) => void): Promise<string> {
  const requirements = join(PEER_FOLDER, 'requirements.txt');
  const folder = join(cacheFolder(), 'bench', `python-${(await hashFile(requirements)).slice(0, 12)}`);
  const python = join(folder, 'bin', 'python');
  const marker = join(folder, 'installed');
  if (!existsSync(marker)) {
    log(`Installing PyTorch and Transformers into ${folder}. This downloads several gigabytes, once.`);
    await output('python3', ['-m', 'venv', '--clear', folder]);
    await output(python, ['-m', 'pip', 'install', '--quiet', '--requirement', requirements]);
    await writeWhole(marker, '');
  }
  return python;
}

export const PEERS = ['tuned', 'tuned+malloc', 'default', 'transformers.js'] as const;
export type Side = 'Medalist' | (typeof PEERS)[number];

/** Has glibc keep freed memory. Otherwise every tensor above 32 MiB is mapped, and faulted in, afresh. */
const KEEP_MEMORY = { MALLOC_MMAP_MAX_: '0', MALLOC_TRIM_THRESHOLD_: String(2 ** 40) };

/** Carries out a job in a fresh process, so that no side inherits a warm cache or another's memory. */
export async function measure(side: Side, job: Job, python: string): Promise<Outcome> {
  const tuned = side.startsWith('tuned');
  const isPython = tuned || side === 'default';
  const script = isPython
    ? join(PEER_FOLDER, 'peer.py')
    : join(import.meta.dirname, side === 'Medalist' ? 'product.js' : 'transformers-js.js');
  const own = { ...job, tuned, compile: job.compile && tuned };
  const env = side === 'tuned+malloc' ? KEEP_MEMORY : {};
  const printed = await output(isPython ? python : process.execPath, [script, JSON.stringify(own)], env);
  return outcomeSchema.parse(JSON.parse(printed.trim().split('\n').at(-1) ?? ''));
}
