// A blend is built in its scratch folder and then moved into place. `metrics.json` marks it as finished.
import { constants, existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { BlendJob } from '../app.ts';
import { isInside } from '../cli/context.ts';
import { writeJson } from '../json.ts';
import { removeTrainedWork } from '../run/folder.ts';
import { blendPaths, FIRST_STAGE, foldFiles, foldIds, ownedPaths, type RunFiles } from '../run/layout.ts';
import { type Manifest, readManifest } from '../run/manifest.ts';
import type { OpenMember } from '../run/member.ts';

/** Refuses an `--out` whose contents must not be replaced. Returns the manifest of an earlier blend there. */
export async function checkOut<Config>({
  app,
  runs,
  files,
  out,
  overwrite,
}: BlendJob<Config>): Promise<Manifest | null> {
  const refuse = (problem: string, more = '') => new MedalistError('run', `${problem}. Choose another --out${more}.`);
  if (runs.some(({ folder, members }) => folder === out.folder || isInside(members, out.folder))) {
    throw refuse(`${out.folder} belongs to a member of this blend`);
  }
  const before = await readManifest(out, app.name);
  if (!before) return null;
  if (!before.blend) throw refuse(`${out.folder} is a run of train, which a blend never replaces`);
  const inputs = [...runs.map(({ folder }) => folder), ...files.flatMap(({ oof, test }) => [oof, test ?? oof])];
  const doomed = inputs.find((input) => ownedPaths(out, before.foldCount).some((path) => isInside(path, input)));
  if (doomed !== undefined) throw refuse(`${doomed} is part of the blend in ${out.folder}, and would be lost with it`);
  if (existsSync(out.metrics) && !overwrite) {
    throw refuse(`${out.folder} already holds a blend`, ' to keep it, or add --overwrite to replace it');
  }
  return before;
}

const rebase = (path: string, from: RunFiles, to: RunFiles) => join(to.folder, relative(from.folder, path));

/** A true copy, so that neither side can change the other. It shares the disk's blocks where the file system can. */
export function copyWhole(from: string, to: string): Promise<void> {
  return cp(from, to, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });
}

/** Copies what was finished of a run when it was opened, without what only training needs. */
export async function copyMember<Config>({ run, manifest, folds, finished }: OpenMember<Config>, to: RunFiles) {
  const used = new Set([...folds, ...finished]);
  const skipped = foldIds(manifest.foldCount).map(
    (fold) => foldFiles(run, fold)[used.has(fold) ? 'checkpoint' : 'folder'],
  );
  skipped.push(run.tokens, run.submission, foldFiles(run, FIRST_STAGE).folder);
  skipped.push(...Array.from(used, (fold) => foldFiles(run, fold).events));
  for (const path of ownedPaths(run, manifest.foldCount)) {
    if (existsSync(path) && !skipped.some((other) => isInside(other, path)))
      await copyWhole(path, rebase(path, run, to));
  }
}

/** Wherever this is cut short, the folder is an unfinished blend whose manifest accounts for every file in it. */
export async function installBlend(
  staged: RunFiles,
  out: RunFiles,
  { before, now }: { before: Manifest | null; now: Manifest },
) {
  if (before) {
    await rm(out.metrics, { force: true });
    await removeTrainedWork(out, before.foldCount);
    for (const path of blendPaths(out)) await rm(path, { recursive: true, force: true });
  }
  await writeJson(out.manifest, now);
  const others = ownedPaths(staged, now.foldCount).filter((path) => path !== staged.metrics && existsSync(path));
  for (const path of [...others, staged.metrics]) {
    const destination = rebase(path, staged, out);
    await mkdir(dirname(destination), { recursive: true });
    await rename(path, destination);
  }
}
