import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, rename, rm, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { isInside } from '../cli/context.ts';
import { writeJson } from '../json.ts';
import { removeReport } from '../report/file.ts';
import {
  blendPaths,
  modelFiles,
  ownedPaths,
  PREPARED,
  pretrainingPaths,
  type RunFiles,
  trainedPaths,
} from './layout.ts';
import { type LockOptions, withLock } from './lock.ts';
import type { Manifest } from './manifest.ts';

/** What `writeWhole` leaves when its process is killed. */
export const HALF_WRITTEN = /\.[0-9a-f]{8}\.partial$/;

const remove = (path: string) => rm(path, { recursive: true, force: true });

/** A folder that still holds something stays. */
export const removeIfEmpty = (folder: string) => rmdir(folder).catch(() => undefined);

/** Runs `work` with `folder` empty, and removes it afterwards. */
export async function withScratch<T>(folder: string, work: () => Promise<T>): Promise<T> {
  await remove(folder);
  await mkdir(folder, { recursive: true });
  return work().finally(() => remove(folder));
}

/** Runs `work` with the run's folder made and locked, and its scratch folder empty. */
export async function withRunFolder<T>(run: RunFiles, work: () => Promise<T>, note?: LockOptions['note']): Promise<T> {
  const found = statSync(run.folder, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) throw new MedalistError('run', `${run.folder} is a file. --out takes a folder.`);
  await mkdir(run.folder, { recursive: true });
  try {
    return await withLock(run.folder, () => withScratch(run.scratch, work), { note });
  } finally {
    if (!found) await removeIfEmpty(run.folder);
  }
}

export function hasTrainedWork(run: RunFiles, foldCount: number): boolean {
  return modelFiles(run, foldCount).some(({ result, checkpoint, teacherCheckpoint, teacher }) =>
    [result, checkpoint, teacherCheckpoint, teacher].some(existsSync),
  );
}

/** Refuses a folder in which the new run would write over a file that the old run, if any, did not make. */
export function checkNoForeignFiles(run: RunFiles, before: Manifest | null, now: Manifest): void {
  const ours = new Set(before ? [...ownedPaths(run, before.foldCount), ...pretrainingPaths(run, before)] : []);
  const unused = now.blend ? [] : blendPaths(run);
  const written = ownedPaths(run, now.foldCount).filter((path) => !unused.includes(path));
  const foreign = [...written, ...(now.blend ? [] : pretrainingPaths(run, now))].find(
    (path) => !ours.has(path) && existsSync(path),
  );
  if (foreign === undefined) return;
  throw new MedalistError(
    'run',
    `${foreign} is not part of a run, and a run here would replace it. Move it, or choose another --out.`,
  );
}

export async function removeTrainedWork(run: RunFiles, foldCount: number): Promise<void> {
  await removeReport(run);
  for (const path of trainedPaths(run, foldCount)) await rm(path, { force: true });
  await removeLeftovers(run, foldCount);
}

export async function removeHalfWritten(folder: string): Promise<void> {
  for (const name of await readdir(folder)) if (HALF_WRITTEN.test(name)) await rm(join(folder, name));
}

/** Frees what a killed process left in the folds' folders. */
export async function removeLeftovers(run: RunFiles, foldCount: number): Promise<void> {
  for (const { folder, result, checkpoint } of modelFiles(run, foldCount)) {
    if (!existsSync(folder)) continue;
    if (existsSync(result)) await rm(checkpoint, { force: true });
    await removeHalfWritten(folder);
    await removeIfEmpty(folder);
  }
}

/** Wherever this is cut short, the manifest never stands beside files prepared for another one. */
export async function installPrepared(run: RunFiles, staged: RunFiles, manifest: Manifest): Promise<void> {
  for (const name of PREPARED) await remove(run[name]);
  if (manifest.makesEncoder) await remove(run.corpus);
  await writeJson(run.manifest, manifest);
  for (const name of PREPARED) if (existsSync(staged[name])) await rename(staged[name], run[name]);
  if (manifest.makesEncoder) await rename(staged.corpus, run.corpus);
}

/** Refuses an `--output` that is a folder, or lies in any of `kept`. */
export function checkOutput(output: string, kept: readonly string[]): void {
  if (statSync(output, { throwIfNoEntry: false })?.isDirectory()) {
    throw new MedalistError('config', `${output} is a folder. --output takes the name of a file.`);
  }
  if (kept.some((path) => isInside(path, output))) {
    throw new MedalistError('config', `${output} belongs to the data or to a run. Choose another --output.`);
  }
}
