import { existsSync } from 'node:fs';
import { chmod, rename } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { MedalistError, messageOf, withScratchFolder, writeFolderWhole } from '@medalist/core';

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

/** Something, such as a disk cleaner, deleted part of it. It goes in one step, so that nobody sees it half removed. */
async function removeIfDamaged(folder: string, files: readonly string[]): Promise<void> {
  await withScratchFolder(dirname(folder), async (bin) => {
    if (!existsSync(folder) || holdsAll(folder, files)) return;
    // Another process may take it first.
    await rename(folder, join(bin, 'damaged')).catch(() => undefined);
  });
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
  const unwritable = (reason: string, cause?: unknown) =>
    new MedalistError(
      'engine',
      `Could not write ${folder}: ${reason}. Set MEDALIST_CACHE to a writable folder with enough free space.`,
      { cause },
    );
  try {
    await writeFolderWhole(folder, async (partial) => {
      await fill(partial);
      await chmod(partial, 0o755); // For other users, such as the one that runs a container image.
      await removeIfDamaged(folder, files);
    });
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? unwritable(messageOf(error), error) : error;
  }
  if (!holdsAll(folder, files)) throw unwritable('a damaged copy is in the way');
}
