import { extname, join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { ensureBinding, findInstallation } from '../binding.ts';
import { cacheFolder } from '../cache.ts';
import { defaultBuild, surveyGpus } from '../gpu.ts';
import { findCompiler, findPip, type Program, run } from '../programs.ts';
import { currentPlatform, downloadMegabytes, TENSORFLOW_VERSION } from '../releases.ts';
import type { Finding } from './finding.ts';
import { cpuFinding, diskFinding, gpuFinding, hubFinding, memoryFinding, nodeFinding } from './machine.ts';

/** Per megabyte downloaded: the libraries unpack to as much as three times the wheel, which lies beside them. */
const DISK_BYTES_PER_MEGABYTE = { cpu: 4e6, cuda: 2e6 };

function messageFor(error: unknown): string {
  if (error instanceof MedalistError) return error.message;
  throw error;
}

async function programFinding(topic: string, find: () => Promise<Program>, isNeeded: boolean): Promise<Finding> {
  try {
    const { command, version } = await find();
    return { status: 'ok', topic, text: `${version} (${command.join(' ')})` };
  } catch (error) {
    if (isNeeded) return { status: 'FAIL', topic, text: messageFor(error) };
    return { status: 'note', topic, text: `${messageFor(error)}\nIt is not needed until the next update.` };
  }
}

async function engineFinding(): Promise<Finding> {
  const probe = join(import.meta.dirname, `probe${extname(import.meta.filename)}`);
  const { ok, stdout, complaint } = await run([process.execPath, ...process.execArgv, probe]);
  if (ok) return { status: 'ok', topic: 'Engine', text: stdout };
  const remedy =
    'SIGILL means that the CPU lacks AVX, as under x64 emulation: run natively. Otherwise, delete ' +
    `${cacheFolder()} and run this command again.`;
  return { status: 'FAIL', topic: 'Engine', text: `TensorFlow could not run an op:\n${complaint}\n${remedy}` };
}

async function* examineTensorFlow(log: (line: string) => void): AsyncGenerator<Finding> {
  const build = defaultBuild();
  const { release, releaseFolder, hasLibraries, hasBinding } = findInstallation(build);
  const prerequisites = [
    await programFinding('pip', findPip, !hasLibraries),
    await programFinding('Compiler', findCompiler, !hasBinding),
    diskFinding(cacheFolder(), hasLibraries ? 0 : downloadMegabytes(release) * DISK_BYTES_PER_MEGABYTE[build]),
  ];
  yield* prerequisites;
  if (prerequisites.some(({ status }) => status === 'FAIL')) return;

  const { bindingPath } = await ensureBinding({ build, log });
  yield { status: 'ok', topic: 'TensorFlow', text: `${TENSORFLOW_VERSION}, ${build} build, in ${releaseFolder}` };
  yield { status: 'ok', topic: 'Binding', text: bindingPath };
  yield await engineFinding();
}

/** Checks all that training needs. Sets TensorFlow up if the cache lacks it, telling `log`, so as to run a real op. */
export async function* examine(log: (line: string) => void): AsyncGenerator<Finding> {
  yield nodeFinding(process.versions.node);
  yield { status: 'ok', topic: 'Platform', text: currentPlatform() };
  yield cpuFinding();
  yield memoryFinding();
  yield gpuFinding(surveyGpus());
  yield hubFinding(process.env);
  try {
    yield* examineTensorFlow(log);
  } catch (error) {
    yield { status: 'FAIL', topic: 'TensorFlow', text: messageFor(error) };
  }
}
