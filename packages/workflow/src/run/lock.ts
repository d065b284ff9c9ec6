import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf, isRunning, MedalistError, ownBirth } from '@medalist/core';
import { type Pulse, startHeartbeat } from './heartbeat.ts';

// The name holds all that is known of the owner, so there is no moment at which a claim is half written.
const CLAIM = /^\.lock-(?<pid>\d+)-(?<birth>\d*)-[0-9a-f]{8}(\+(?<part>[a-z\d-]+))?@(?<host>.*)$/;
const PULSE: Pulse = { beatMilliseconds: 2000, silenceMilliseconds: 60_000 };
const RETRY_MILLISECONDS = 400;

export interface LockOptions {
  /** Locks only this part of the folder, such as one fold. Other parts stay free, and the whole does not. */
  part?: string;
  /** Waits for a live owner, rather than refuse. */
  waits?: boolean;
  signal?: AbortSignal;
  /** Hears once what a long wait is for. */
  note?: ((text: string) => void) | undefined;
}

export interface Claim {
  path: string;
  /** In words. */
  owner: string;
  part: string | undefined;
  isAlive: boolean;
  /** The time of its last beat if it is another host's, where nothing else shows that the owner lives. */
  beat: number | null;
}

export const isLockFile = (name: string) => CLAIM.test(name);

const ownHost = () => encodeURIComponent(hostname());

/** 0 once the claim is gone. NFS would answer a plain `stat` from its cache. */
function lastBeatOf(path: string): number {
  try {
    const file = openSync(path, 'r');
    const { mtimeMs } = fstatSync(file);
    closeSync(file);
    return mtimeMs;
  } catch (error) {
    if (['ENOENT', 'ESTALE'].includes(codeOf(error))) return 0;
    throw error;
  }
}

export async function readClaims(folder: string, now = Date.now()): Promise<Claim[]> {
  return (await readdir(folder)).flatMap((name) => {
    const { pid, birth, part, host } = CLAIM.exec(name)?.groups ?? {};
    if (pid === undefined || host === undefined) return [];
    const path = join(folder, name);
    const beat = host === ownHost() ? null : lastBeatOf(path);
    const isAlive = beat === null ? isRunning(Number(pid), birth) : now - beat < PULSE.silenceMilliseconds;
    return [{ path, owner: `process ${pid} on ${host}`, part, isAlive, beat }];
  });
}

/**
 * Each process first leaves a claim and then looks for others, so two can never both go on, and the claim of a dead
 * process can be removed without a race. Gives the claim, which stays only if there is no rival.
 */
async function tryToClaim(folder: string, part: string | undefined): Promise<{ own: string; rival?: Claim }> {
  const owner = `${process.pid}-${ownBirth()}-${randomUUID().slice(0, 8)}`;
  const own = join(folder, `.lock-${owner}${part === undefined ? '' : `+${part}`}@${ownHost()}`);
  await writeFile(own, '', { flag: 'wx' });
  let holds = false;
  try {
    for (const claim of await readClaims(folder, lastBeatOf(own))) {
      if (claim.path === own || (part !== undefined && claim.part !== undefined && claim.part !== part)) continue;
      if (claim.isAlive) return { own, rival: claim };
      await rm(claim.path, { force: true });
    }
    holds = true;
    return { own };
  } finally {
    if (!holds) await rm(own, { force: true });
  }
}

async function claim(folder: string, { part, waits, signal, note }: LockOptions): Promise<string> {
  const firstBeats = new Map<string, number | null>();
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    const { own, rival } = await tryToClaim(folder, part);
    if (!rival) return own;
    // Another host's claim is watched until it beats or has been silent for long enough.
    if (!firstBeats.has(rival.path)) firstBeats.set(rival.path, rival.beat);
    if (!waits && (rival.beat === null || rival.beat !== firstBeats.get(rival.path))) {
      throw new MedalistError(
        'run',
        `${folder} is in use by ${rival.owner}. Wait for it, stop it, or choose another --out.`,
      );
    }
    if (attempt === 20) note?.(`Waiting for ${rival.owner}. If it has died, its lock ends within a minute.`);
    // At random, so that two that have met do not meet again.
    await setTimeout(Math.random() * RETRY_MILLISECONDS);
  }
}

/** Runs `work` as the only process in `folder`, or in one part of it. */
export async function withLock<T>(folder: string, work: () => Promise<T>, options: LockOptions = {}): Promise<T> {
  const own = await claim(folder, options);
  const stopHeartbeat = startHeartbeat(own, PULSE);
  try {
    return await work();
  } finally {
    await stopHeartbeat();
    await rm(own, { force: true });
  }
}
