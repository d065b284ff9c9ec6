// The folder that an export goes to. It never replaces a file.
import { statSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { isInside } from '../cli/context.ts';

const SCRATCH_PREFIX = '.medalist-export-';

/** What a killed export has left does not count. */
async function requireEmpty(out: string): Promise<void> {
  const found = statSync(out, { throwIfNoEntry: false });
  if (!found || (found.isDirectory() && (await readdir(out)).every((name) => name.startsWith(SCRATCH_PREFIX)))) return;
  const problem = found.isDirectory() ? 'is not empty' : 'is a file';
  throw new MedalistError(
    'config',
    `${out} ${problem}, and export replaces nothing. Give --out a new or empty folder.`,
  );
}

/** `write` fills a scratch folder, whose files move into `out` only if it succeeds. `kept` are the run's paths. */
export async function fillFolder<Result>(
  out: string,
  kept: readonly string[],
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  if (kept.some((path) => isInside(path, out))) {
    throw new MedalistError('config', `${out} belongs to the run. Choose another --out.`);
  }
  await requireEmpty(out);
  await mkdir(out, { recursive: true });
  const scratch = await mkdtemp(join(out, SCRATCH_PREFIX));
  try {
    const result = await write(scratch);
    await requireEmpty(out);
    for (const name of await readdir(scratch)) await rename(join(scratch, name), join(out, name));
    return result;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
