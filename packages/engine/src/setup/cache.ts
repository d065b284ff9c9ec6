import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { homedir, hostname } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { MedalistError, messageOf } from '@medalist/core';

/** The per-user folder for downloads and builds. Deleting it is always safe. */
export function cacheFolder(env = process.env, platform = process.platform): string {
  const { MEDALIST_CACHE: chosen, XDG_CACHE_HOME: xdg } = env;
  if (chosen) {
    if (isAbsolute(chosen)) return chosen;
    // Each task runs in its own package's folder, and would make its own cache there.
    throw new MedalistError('config', `MEDALIST_CACHE must be an absolute path, not "${chosen}".`);
  }
  // The XDG specification says to ignore a relative path.
  if (xdg && isAbsolute(xdg)) return join(xdg, 'medalist');
  return join(homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache', 'medalist');
}

export function holdsAll(folder: string, files: readonly string[]): boolean {
  return files.every((file) => existsSync(join(folder, file)));
}

const codeOf = (error: unknown): unknown => (error instanceof Error && 'code' in error ? error.code : undefined);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/** Unfinished folders name their host and process, because a home folder can be shared between machines. */
const partialPrefix = (): string => `.partial-${hostname()}+`;

/** A killed set-up can leave gigabytes behind. */
async function removeAbandoned(parent: string): Promise<void> {
  const prefix = partialPrefix();
  for (const name of await readdir(parent)) {
    if (name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length), 10))) {
      await rm(join(parent, name), { recursive: true, force: true });
    }
  }
}

async function publish(partial: string, folder: string, files: readonly string[]): Promise<void> {
  try {
    await rename(partial, folder);
  } catch (error) {
    if (holdsAll(folder, files)) return; // Another process finished first.
    if (!existsSync(folder)) throw error;
    // Something, such as a disk cleaner, deleted part of an earlier copy.
    await rm(folder, { recursive: true, force: true });
    await publish(partial, folder, files);
  }
}

/**
 * Unless `folder` already holds `files`, has `fill` write a temporary sibling, and renames that. So the folder appears
 * whole or not at all, whether the process is killed or another does the same work at the same time.
 */
export async function ensureFolder(
  folder: string,
  files: readonly string[],
  fill: (partial: string) => Promise<void>,
): Promise<void> {
  if (holdsAll(folder, files)) return;
  const parent = dirname(folder);
  try {
    await mkdir(parent, { recursive: true });
    await removeAbandoned(parent);
    const partial = await mkdtemp(join(parent, `${partialPrefix()}${process.pid}-`));
    try {
      await fill(partial);
      await chmod(partial, 0o755); // `mkdtemp` shuts out other users, such as the one that runs a container image.
      await publish(partial, folder, files);
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new MedalistError(
      'engine',
      `Could not write ${folder}: ${messageOf(error)}. Set MEDALIST_CACHE to a writable folder with enough free space.`,
      { cause: error },
    );
  }
}
