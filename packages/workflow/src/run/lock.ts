import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';

// The name holds all that is known of the owner, so there is no moment at which a claim is half written.
const CLAIM = /^\.lock-(?<pid>\d+)-(?<birth>\d*)-[0-9a-f]{8}@(?<host>.*)$/;
const HEARTBEAT_MILLISECONDS = 10_000;
/** Long, because compiling a step blocks the owner's heartbeat. */
const SILENCE_MILLISECONDS = 300_000;

/** What tells a process from a later one with the same id: its start time on Linux. Null once it has ended. */
function birthOf(pid: number): string | null {
  try {
    if (process.platform !== 'linux') {
      process.kill(pid, 0);
      return '';
    }
    const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [state, ...fields] = status.slice(status.lastIndexOf(')') + 2).split(' ');
    return state === 'Z' ? null : (fields[18] ?? '');
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'EPERM' ? '' : null;
  }
}

export const isLockFile = (name: string) => CLAIM.test(name);

function beatsRecently(claim: string): boolean {
  return Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MILLISECONDS;
}

/**
 * Runs `work` as the only process in `folder`. Each process first leaves a claim and then looks for others, so two
 * can never both go on, and the claim of a dead process can be removed without a race.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const ownHost = encodeURIComponent(hostname());
  const own = join(folder, `.lock-${process.pid}-${birthOf(process.pid) ?? ''}-${randomUUID().slice(0, 8)}@${ownHost}`);
  await writeFile(own, '', { flag: 'wx' });
  // A missed beat only lets the claim age.
  const beat = () => void utimes(own, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  try {
    for (const name of await readdir(folder)) {
      const claim = join(folder, name);
      const { pid, birth, host } = CLAIM.exec(name)?.groups ?? {};
      if (pid === undefined || claim === own) continue;
      if (host === ownHost ? birthOf(Number(pid)) === birth : beatsRecently(claim)) {
        throw new MedalistError(
          'run',
          `${folder} is in use by process ${pid} on ${host ?? ''}. Wait for it, stop it, or choose another --out.` +
            (host === ownHost ? '' : ` If it has ended, delete ${claim}.`),
        );
      }
      await rm(claim, { force: true });
    }
    return await work();
  } finally {
    clearInterval(heartbeat);
    await rm(own, { force: true });
  }
}
