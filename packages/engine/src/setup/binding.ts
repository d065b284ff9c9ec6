import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { clearAbandoned, MedalistError } from '@medalist/core';
import { cacheFolder, ensureFolder, holdsAll } from './cache.ts';
import { BINDING_FILE, bindingKey, bindingSources, compileBinding } from './compile.ts';
import { fetchRelease } from './download.ts';
import { defaultBuild } from './gpu.ts';
import { findCompiler } from './programs.ts';
import {
  type Build,
  bundledBuild,
  CUDA_COMPILER_FOLDER,
  currentPlatform,
  downloadMegabytes,
  type Release,
  releaseFor,
  TENSORFLOW_VERSION,
} from './releases.ts';

export interface Binding {
  /** The addon, which tfjs-node-gpu loads from `TFJS_BINDING_PATH`. */
  readonly bindingPath: string;
  readonly build: Build;
  /** Variables to put in `process.env` before the addon is loaded. */
  readonly env: Readonly<Record<string, string>>;
}

export interface Installation {
  readonly release: Release;
  readonly releaseFolder: string;
  readonly bindingFolder: string;
  readonly hasLibraries: boolean;
  readonly hasBinding: boolean;
}

/** Where a build lives in the cache, and how much of it is there. */
export function findInstallation(build: Build): Installation {
  const release = releaseFor(currentPlatform(), build);
  const releaseFolder = join(cacheFolder(), release.name);
  const bindingFolder = join(releaseFolder, `binding-${bindingKey(release, bindingSources())}`);
  const hasLibraries = holdsAll(releaseFolder, release.libraries);
  const hasBinding = hasLibraries && holdsAll(bindingFolder, [BINDING_FILE]);
  return { release, releaseFolder, bindingFolder, hasLibraries, hasBinding };
}

/** Points XLA to the `ptxas` and `libdevice` that match the libraries, unless the user has chosen others. */
export function cudaEnv(releaseFolder: string, xlaFlags = ''): Record<string, string> {
  if (xlaFlags.includes('--xla_gpu_cuda_data_dir')) return {};
  return { XLA_FLAGS: `${xlaFlags} --xla_gpu_cuda_data_dir="${join(releaseFolder, CUDA_COMPILER_FOLDER)}"`.trim() };
}

async function install(installation: Installation, log: (line: string) => void): Promise<void> {
  const { release, releaseFolder, bindingFolder } = installation;
  if (bundledBuild() !== undefined) {
    throw new MedalistError(
      'engine',
      `This bundle lacks some of its engine, in ${releaseFolder}. Copy it again, whole.`,
    );
  }
  if (existsSync('/etc/alpine-release')) {
    throw new MedalistError('engine', 'TensorFlow needs glibc, and Alpine has musl. Use Debian, Ubuntu or the like.');
  }
  // Before the download, so that nobody waits for it only to learn that the compiler is missing.
  const compiler = await findCompiler();
  await ensureFolder(releaseFolder, release.libraries, (partial) => {
    log(`Setting up TensorFlow ${TENSORFLOW_VERSION}, once: ${downloadMegabytes(release)} MB into ${releaseFolder}`);
    return fetchRelease(release, partial, log);
  });
  await ensureFolder(bindingFolder, [BINDING_FILE], (partial) => {
    log('Compiling the TensorFlow binding');
    return compileBinding(partial, { release, sources: bindingSources(), compiler });
  });
}

/**
 * Downloads TensorFlow and compiles the binding, unless the cache has them. The default build is CUDA where there is a
 * usable NVIDIA card. `log` hears nothing when there is nothing to do.
 */
export async function ensureBinding({
  build = defaultBuild(),
  log,
}: {
  build?: Build;
  log: (line: string) => void;
}): Promise<Binding> {
  const installation = findInstallation(build);
  // A process may have been killed while another finished the same work.
  for (const folder of [installation.releaseFolder, installation.bindingFolder]) await clearAbandoned(dirname(folder));
  if (!installation.hasBinding) await install(installation, log);
  return {
    bindingPath: join(installation.bindingFolder, BINDING_FILE),
    build,
    env: build === 'cuda' ? cudaEnv(installation.releaseFolder, process.env.XLA_FLAGS) : {},
  };
}
