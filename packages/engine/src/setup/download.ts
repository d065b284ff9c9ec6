// Wheels come through pip so that the user's index, proxy and certificate settings apply.
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { findPip, fullDiskRemedy, type Program, run } from './programs.ts';
import type { Release, Wheel } from './releases.ts';
import { unpackWheel } from './unpack.ts';

/** The pinned hashes are those of the CPython 3.11 wheels, whichever Python runs pip. */
const PYTHON_TAGS = ['--implementation', 'cp', '--python-version', '3.11', '--abi', 'cp311'];

function remedyFor(complaint: string): string {
  if (/Expected sha256/.test(complaint)) {
    return 'The file is not the published one. Try again, and check any mirror or proxy that `pip config list` names.';
  }
  return (
    "Check the network and pip's settings (`pip config list`), and that pip is 20.3 or later; then run the command " +
    "again. A machine with no network can use a copy of another's cache, named in MEDALIST_CACHE."
  );
}

/** Downloads one wheel into a new folder, checks its hash, and returns its path. */
async function download(
  wheel: Wheel,
  { pip, platformTags, folder }: { pip: Program; platformTags: readonly string[]; folder: string },
): Promise<string> {
  const requirements = join(folder, 'requirements.txt');
  await mkdir(folder);
  await writeFile(requirements, `${wheel.name}==${wheel.version} --hash=sha256:${wheel.sha256}\n`);
  const command = [
    ...pip.command,
    ...['download', '--quiet', '--no-input', '--disable-pip-version-check', '--no-cache-dir'],
    ...['--no-deps', '--only-binary', ':all:', ...PYTHON_TAGS, ...platformTags.flatMap((tag) => ['--platform', tag])],
    ...['--require-hashes', '--requirement', requirements, '--dest', folder],
  ];
  // A killed pip leaves its part of a wheel among its temporary files.
  const { ok, complaint } = await run(command, folder);
  if (!ok) {
    // For a full disk pip prints a traceback, which would bury the cause.
    const reason = fullDiskRemedy(complaint) ?? `${complaint}\n${remedyFor(complaint)}`;
    throw new MedalistError('engine', `pip could not download ${wheel.name} ${wheel.version}:\n${reason}`);
  }
  const wheels = (await readdir(folder)).filter((name) => name.endsWith('.whl'));
  return join(folder, at(wheels, 0));
}

/** Fills `folder` with a release's libraries and headers. Only one wheel is on disk at a time. */
export async function fetchRelease(release: Release, folder: string, log: (line: string) => void): Promise<void> {
  const pip = await findPip();
  const downloads = join(folder, 'download');
  for (const wheel of release.wheels) {
    log(`Downloading ${wheel.name} ${wheel.version} (${wheel.megabytes} MB)`);
    await unpackWheel(await download(wheel, { pip, platformTags: release.platformTags, folder: downloads }), folder);
    await rm(downloads, { recursive: true });
  }
}
