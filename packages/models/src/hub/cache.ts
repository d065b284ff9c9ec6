// One model's folder in the cache that Python's huggingface_hub also uses:
//   blobs/<hash>                 a file's bytes
//   snapshots/<commit>/<file>    a link to its blob
//   .no_exist/<commit>/<file>    empty; the commit has no such file
//   refs/main                    the commit last fetched
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, symlink } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { withScratchFolder, writeWhole } from '@medalist/core';

export const COMMIT_PATTERN = /^[0-9a-f]{40}$/;

export interface Snapshot {
  readonly commit: string;
  readonly folder: string;
  has(file: string): boolean;
  isKnownAbsent(file: string): boolean;
  markAbsent(file: string): Promise<void>;
  blobPath(hash: string): string;
  storeBlob(hash: string, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  link(file: string, hash: string): Promise<void>;
  markAsMain(): Promise<void>;
}

export function modelCacheFolder(cacheFolder: string, name: string): string {
  return join(cacheFolder, `models--${name.replace('/', '--')}`);
}

const mainRef = (root: string) => join(root, 'refs', 'main');

export function snapshotOf(root: string, commit: string): Snapshot {
  const folder = join(root, 'snapshots', commit);
  const absenceMarker = (file: string) => join(root, '.no_exist', commit, file);
  const blobPath = (hash: string) => join(root, 'blobs', hash);
  // Renaming replaces a dangling link, and lets two processes fetch the same model at once.
  const put = (path: string, make: (temporary: string) => Promise<void>) =>
    withScratchFolder(root, async (scratch) => {
      const temporary = join(scratch, basename(path));
      await make(temporary);
      await mkdir(dirname(path), { recursive: true });
      await rename(temporary, path);
    });
  const write = (path: string, content: string | AsyncIterable<Uint8Array>) =>
    put(path, (temporary) => writeWhole(temporary, content));
  return {
    commit,
    folder,
    has: (file) => existsSync(join(folder, file)),
    isKnownAbsent: (file) => existsSync(absenceMarker(file)),
    markAbsent: (file) => write(absenceMarker(file), ''),
    blobPath,
    storeBlob: (hash, bytes) => write(blobPath(hash), bytes),
    link: (file, hash) => put(join(folder, file), (temporary) => symlink(relative(folder, blobPath(hash)), temporary)),
    markAsMain: () => write(mainRef(root), commit),
  };
}

/** The snapshot that was last fetched as the main branch, if any. */
export function mainSnapshot(root: string): Snapshot | undefined {
  const commit = existsSync(mainRef(root)) ? readFileSync(mainRef(root), 'utf8').trim() : '';
  return COMMIT_PATTERN.test(commit) ? snapshotOf(root, commit) : undefined;
}
