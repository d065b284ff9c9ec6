// Node, and the C and C++ libraries that it and the engine were linked to. The notebook's own may be older.
import { spawnSync } from 'node:child_process';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { MedalistError } from '@medalist/core';

export const SYSTEM_FOLDER = 'system';
/** The dynamic loader, which belongs to its C library. */
export const LOADER = 'loader';

const NATIVE_FILE = /\.(node|so[.\d]*)$/;
/** `name => path (address)`, or for the loader `path (address)`. */
const LDD_LINE = /^\t(?:(?<name>\S+) => )?(?<path>\/.+) \(0x[0-9a-f]+\)$/gm;
/** These must match the kernel module where the bundle runs. */
const DRIVER_LIBRARY = /^lib(cuda\.|nvidia-)/;

/** Refuses a machine whose Node would not run elsewhere. */
export function checkSystem(): void {
  if (process.platform !== 'linux') {
    throw new MedalistError(
      'config',
      `A bundle runs on the kind of machine that made it, and notebooks run Linux. Copy the run to a Linux machine, or into a notebook with a network, and bundle it there.`,
    );
  }
  if (process.config.target_defaults.defines.some((define) => define.startsWith('NODE_SHARED_BUILTIN'))) {
    throw new MedalistError(
      'config',
      `${process.execPath} keeps parts of itself elsewhere on this machine, as a distribution's Node does. Bundle with a Node from nodejs.org.`,
    );
  }
}

/** Adds the system's part to a bundle that already holds its code and engine. */
export async function copySystem(bundle: string): Promise<void> {
  const own = (await readdir(bundle, { recursive: true })).filter((path) => NATIVE_FILE.test(path));
  const ownNames = new Set(own.map((path) => basename(path)));
  // Its exit code says nothing: a package may also hold binaries for other systems.
  const { error, stdout } = spawnSync('ldd', [process.execPath, ...own.map((path) => join(bundle, path))], {
    encoding: 'utf8',
    env: { ...process.env, LD_PRELOAD: '' },
  });
  const sources = new Map([['node', process.execPath]]);
  for (const { groups: { path = '', name = path } = {} } of error ? [] : stdout.matchAll(LDD_LINE)) {
    const file = basename(name).startsWith('ld-linux') ? LOADER : basename(name);
    if (!sources.has(file) && !ownNames.has(file) && !DRIVER_LIBRARY.test(file)) sources.set(file, path);
  }
  if (!sources.has(LOADER)) {
    throw new MedalistError(
      'engine',
      "ldd did not list Node's libraries. Bundle on a Linux with glibc, such as Debian.",
    );
  }
  await mkdir(join(bundle, SYSTEM_FOLDER));
  for (const [file, path] of sources) await copyFile(path, join(bundle, SYSTEM_FOLDER, file));
}
