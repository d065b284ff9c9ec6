import { constants } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { ensureBinding, findInstallation } from './binding.ts';
import type { Build } from './releases.ts';

/** Makes `folder` a cache that holds one build, ready to load. The default is the build that this machine uses. */
export async function copyEngine(
  folder: string,
  options: { build?: Build; log: (line: string) => void },
): Promise<Build> {
  const { build } = await ensureBinding(options);
  const { release, releaseFolder, bindingFolder } = findInstallation(build);
  const headers = join(releaseFolder, 'tensorflow/include');
  const isOtherBinding = (path: string) =>
    dirname(path) === releaseFolder && /^(binding-|\.)/.test(basename(path)) && path !== bindingFolder;
  await cp(releaseFolder, join(folder, release.name), {
    recursive: true,
    dereference: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (path) => path !== headers && !isOtherBinding(path),
  });
  return build;
}
