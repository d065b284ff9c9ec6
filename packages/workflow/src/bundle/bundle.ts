// One folder that predicts with a run where there is no network, Node or compiler.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { chmod, realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { explainFullDisk, MedalistError, writeFolderWhole, writeWhole } from '@medalist/core';
import { type Build, copyEngine } from '@medalist/engine';
import type { Recipe } from '../app.ts';
import { type Context, isInside, shownPath } from '../cli/context.ts';
import { type Options, shellWord } from '../cli/options.ts';
import { ownedPaths, runFiles } from '../run/layout.ts';
import { openMember } from '../run/member.ts';
import type { RunSettings } from '../settings.ts';
import { ENTRIES, type Entry, launcherOf } from './launcher.ts';
import { copyProgram } from './program.ts';
import { copyForPrediction, needsEngine } from './run.ts';
import { checkSystem, copySystem } from './system.ts';

export const BUNDLE_OPTIONS = {
  out: { value: 'DIR', help: 'A new or empty folder' },
  device: { value: 'auto|cpu|gpu', help: 'Where it will predict; gpu also runs on a CPU. Default: as on this machine' },
};

const BUILDS = new Map<string, Build | undefined>([
  ['auto', undefined],
  ['cpu', 'cpu'],
  ['gpu', 'cuda'],
]);

/** Large, and loaded only by `export`. */
const EXPORT_ONLY = ['onnxruntime-node'];

const ENGINE_NOTES = {
  cpu: 'It predicts on the CPU. For a notebook with an NVIDIA card, bundle with --device gpu.',
  cuda: 'It predicts on an NVIDIA card, or on the CPU where there is none.',
};

export interface BundleJob<Config> {
  recipe: Pick<Recipe<Config>, 'name' | 'settings'>;
  /** The run's folder. */
  folder: string;
  /** The built package that has the command `entry`. */
  appFolder: string;
  entry: Entry;
}

const occupied = (out: string) =>
  new MedalistError('config', `${out} exists, and a bundle replaces nothing. Name a new or empty folder with --out.`);

async function chooseOut(typed: string | undefined, { typedIn }: Context): Promise<string> {
  if (typed === undefined) throw new MedalistError('config', 'bundle needs a folder to write. Add --out DIR.');
  const out = resolve(typedIn, typed);
  if (!existsSync(out)) return out;
  if (!statSync(out).isDirectory() || readdirSync(out).length > 0) throw occupied(out);
  return realpath(out);
}

export async function bundleRun<Config extends RunSettings>(
  { recipe, folder, appFolder, entry }: BundleJob<Config>,
  options: Pick<Options<keyof typeof BUNDLE_OPTIONS>, 'one'>,
  context: Context,
): Promise<void> {
  const { line } = context.screen;
  const device = options.one('device') ?? 'auto';
  if (!BUILDS.has(device)) throw new MedalistError('config', `--device takes auto, cpu or gpu, not "${device}".`);
  const out = await chooseOut(options.one('out'), context);
  checkSystem();
  const member = await openMember(recipe, runFiles(folder));
  if (ownedPaths(member.run, member.manifest.foldCount).some((path) => isInside(path, out))) {
    throw new MedalistError('config', `${out} belongs to the run. Choose another --out.`);
  }
  const hasEngine = needsEngine(member);
  line(`Using ${shownPath(context, folder)}: ${member.remarks.join(' ')}`);

  const script = `${entry}.sh`;
  async function fill(partial: string): Promise<void> {
    await copyForPrediction(member, runFiles(join(partial, 'run')));
    await copyProgram(appFolder, join(partial, 'code'), { without: EXPORT_ONLY });
    const build = hasEngine
      ? await copyEngine(join(partial, 'engine'), { build: BUILDS.get(device), log: line })
      : 'cpu';
    await copySystem(partial);
    await writeWhole(join(partial, script), launcherOf(entry, build));
    await chmod(join(partial, script), 0o755);
    if (hasEngine) line(ENGINE_NOTES[build]);
  }
  const isWritten = await writeFolderWhole(out, fill).catch((error: unknown) => {
    throw explainFullDisk(error, out);
  });
  if (!isWritten) throw occupied(out);
  const shown = shownPath(context, out);
  line(`Wrote ${shown}. To use it: sh ${shellWord(join(shown, script))} ${ENTRIES[entry].input} --output FILE`);
}
