// Temporary folders that need no lock: each process fills its own, and clears away those of processes that were killed.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readlinkSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { MedalistError } from './errors.ts';
import { isRunning } from './processes.ts';

const SCRATCH_NAME = /^\.medalist-partial-(?<machine>[0-9a-f]{8})-(?<pid>\d+)-[0-9a-f]{8}$/;
const HEARTBEAT_MILLISECONDS = 10_000;
/** Long, because machines that share a disk may disagree about the time. */
const SILENCE_MILLISECONDS = 1_800_000;

/** Names the processes whose ids this one can check. Two containers may share a host name, but not these. */
function machineId(): string {
  const namespace = existsSync('/proc/self/ns/pid') ? readlinkSync('/proc/self/ns/pid') : '';
  return createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 8);
}

const newName = () => `.medalist-partial-${machineId()}-${process.pid}-${randomUUID().slice(0, 8)}`;

const remove = (path: string) => rm(path, { recursive: true, force: true });

async function clearIfAbandoned(parent: string, name: string): Promise<void> {
  const { machine, pid } = SCRATCH_NAME.exec(name)?.groups ?? {};
  if (pid === undefined) return;
  const hasEnded = machine === machineId() && !isRunning(Number(pid));
  if (!hasEnded && Date.now() - (await stat(join(parent, name))).mtimeMs < SILENCE_MILLISECONDS) return;
  // Taken away in one step, since a silent owner may only be suspended, and must not publish half of it.
  const taken = join(parent, newName());
  await rename(join(parent, name), taken);
  await remove(taken);
}

/** Removes the scratch folders in `parent` whose process has ended, or has long been silent. It never fails. */
export async function clearAbandoned(parent: string): Promise<void> {
  // The folder may be read-only, and another process may be clearing it too.
  const names = await readdir(parent).catch(() => []);
  await Promise.allSettled(names.map((name) => clearIfAbandoned(parent, name)));
}

/** Runs `work` with an empty folder in `parent`, which is gone afterwards. */
export async function withScratchFolder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  await clearAbandoned(parent);
  const folder = join(parent, newName());
  await mkdir(folder, { recursive: true });
  const handle = await open(folder);
  // A missed beat only lets the folder age.
  const beat = () => void handle.utimes(new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  try {
    return await work(folder);
  } finally {
    clearInterval(heartbeat);
    await handle.close();
    await remove(folder);
  }
}

/**
 * Writes a folder whole or not at all: `fill` writes a sibling, which is then renamed. False, with nothing changed,
 * where something other than an empty folder has the name by then.
 */
export function writeFolderWhole(path: string, fill: (partial: string) => Promise<void>): Promise<boolean> {
  return withScratchFolder(dirname(path), async (partial) => {
    const { ino } = await stat(partial);
    await fill(partial);
    if ((await stat(partial)).ino !== ino) {
      throw new MedalistError('run', `Writing ${path} stood still for too long, and was given up. Run it again.`);
    }
    try {
      await rename(partial, path);
      return true;
    } catch (error) {
      if (existsSync(path) && existsSync(partial)) return false;
      throw error;
    }
  });
}
