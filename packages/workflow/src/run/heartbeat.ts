import { Worker } from 'node:worker_threads';

// Truncating takes its time from the file server, so the clocks of the hosts need not agree.
const THREAD = `
const { closeSync, constants, openSync, writeSync } = require('node:fs');
const { claim, beatMilliseconds, silenceMilliseconds } = require('node:worker_threads').workerData;
let lastBeat = Date.now();
const timer = setInterval(() => {
  try {
    closeSync(openSync(claim, constants.O_WRONLY | constants.O_TRUNC));
    lastBeat = Date.now();
  } catch (error) {
    if (error.code !== 'ENOENT') return;
    if (Date.now() - lastBeat < silenceMilliseconds / 2) return clearInterval(timer);
    try {
      writeSync(2, 'This process stood still for so long that another took over ' + claim + ', so it ends here.\\n');
    } finally {
      process.kill(process.pid, 'SIGKILL');
    }
  }
}, beatMilliseconds);
`;

export interface Pulse {
  beatMilliseconds: number;
  /** After this long without a beat, other hosts take the owner for dead. */
  silenceMilliseconds: number;
}

/**
 * Keeps a claim fresh from a thread of its own, since compiling a step can block this one for minutes. A process that
 * was suspended and has lost its claim meanwhile ends, rather than write beside the new owner. Returns what stops it.
 */
export function startHeartbeat(claim: string, pulse: Pulse): () => Promise<unknown> {
  const thread = new Worker(THREAD, { eval: true, execArgv: [], env: {}, workerData: { claim, ...pulse } });
  thread.unref();
  return () => thread.terminate();
}
