// Whether the process that left a file behind is still running on this machine.
import { readFileSync } from 'node:fs';
import { codeOf } from './errors.ts';

/** Linux's state and start time of a process. Null on other systems, and where `/proc` hides other users' processes. */
function statusOf(pid: number): { state: string; birth: string } | null {
  try {
    const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const [state = '', ...fields] = status.slice(status.lastIndexOf(')') + 2).split(' ');
    return { state, birth: fields[18] ?? '' };
  } catch {
    return null;
  }
}

/** Digits that tell this process from a later one with the same id. Empty where the system does not say. */
export const ownBirth = () => statusOf(process.pid)?.birth ?? '';

/** `birth` is what `ownBirth` gave in that process, if it was kept. */
export function isRunning(pid: number, birth?: string): boolean {
  const status = statusOf(pid);
  if (status) return status.state !== 'Z' && (birth === undefined || birth === status.birth);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
