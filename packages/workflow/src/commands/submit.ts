import { existsSync, statSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { at, hashFile, MedalistError } from '@medalist/core';
import type { App, Member } from '../app.ts';
import { type Context, isInside, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { chooseDataFolder, dataFile, datasetFolder } from '../data-folder.ts';
import { ownedPaths, type RunFiles, runFiles } from '../run/layout.ts';
import { type Manifest, readManifest, storedConfig } from '../run/manifest.ts';
import { partialNote, SAMPLE_NOTE } from '../run/metrics.ts';
import { numberedFolds, readResults } from '../run/results.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { runsFolder } from './request.ts';

/** Every `train` rewrites its run's metrics, even one with nothing left to do. */
async function trainedLast(appName: string, context: Context): Promise<RunFiles> {
  const folder = runsFolder(appName, context);
  const names = existsSync(folder) ? await readdir(folder) : [];
  const [newest] = names
    .map((name) => runFiles(join(folder, name)))
    .filter((run) => existsSync(run.metrics))
    .sort((a, b) => statSync(b.metrics).mtimeMs - statSync(a.metrics).mtimeMs);
  if (newest) return newest;
  throw new MedalistError('run', `${folder} holds no trained run. Run train first, or name a run with --run.`);
}

/** A run's refit if it asks for one and has it; otherwise its finished folds. */
async function openMember<Config extends RunSettings>(
  app: App<Config>,
  run: RunFiles,
  context: Context,
): Promise<Omit<Member<Config>, 'freshTestFile'> & { manifest: Manifest }> {
  const manifest = await readManifest(run, app.name);
  if (!manifest) throw new MedalistError('run', `${run.folder} is not a run: it has no run.json. Check --run.`);
  const config = storedConfig(run, manifest, app.settings);
  const results = await readResults(run, manifest.foldCount);
  const finished = numberedFolds(results);
  const useRefit = config.refit && results.has('refit');
  if (!useRefit && finished.length === 0) {
    throw new MedalistError('run', `${run.folder} has no finished fold. Run its train command to the end first.`);
  }
  const remarks = [
    useRefit ? 'the refit on all rows.' : `the mean of ${counted(finished.length, 'fold')}.`,
    ...(!useRefit && finished.length < manifest.foldCount ? [partialNote(finished, manifest.foldCount)] : []),
    ...(config.refit && !useRefit ? ['Its refit is not finished.'] : []),
    ...(manifest.sample ? [SAMPLE_NOTE] : []),
  ];
  context.screen.line(`Using ${shownPath(context, run.folder)}: ${remarks.join(' ')}`);
  return { run, manifest, config, folds: useRefit ? ['refit'] : finished };
}

function checkOutput(output: string, kept: readonly string[]): void {
  if (statSync(output, { throwIfNoEntry: false })?.isDirectory()) {
    throw new MedalistError('config', `${output} is a folder. --output takes the name of a file.`);
  }
  if (kept.some((path) => isInside(path, output))) {
    throw new MedalistError('config', `${output} belongs to the data or to a run. Choose another --output.`);
  }
}

export function submitCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: 'Write a checked submission from one run, or from the mean of several.',
    options: {
      run: { value: 'RUN', repeats: true, help: 'Run folder; default the one trained last under runs/<app>' },
      data: { value: 'DIR', help: `Folder with the ${app.files.test} to predict; default the run's own test rows` },
      output: { value: 'FILE', help: 'Default submission.csv in the run, or in this folder for several runs' },
    },
    async run(options, context) {
      const named = options.all('run').map((path) => runFiles(resolve(context.typedIn, path)));
      const runs = named.length > 0 ? named : [await trainedLast(app.name, context)];
      const data = options.has('data') ? chooseDataFolder(app, options.one('data'), context) : null;
      const testFile = data && dataFile(data, app.files.test);
      const testFingerprint = testFile && (await hashFile(testFile));

      const members: Member<Config>[] = [];
      const ownTestFiles = new Set<string>();
      const dataFolders = [datasetFolder(app, context), ...(data ? [data.folder] : [])];
      const kept = dataFolders.flatMap((folder) => Object.values(app.files).map((name) => join(folder, name)));
      for (const run of runs) {
        const { manifest, ...member } = await openMember(app, run, context);
        members.push({ ...member, freshTestFile: testFingerprint === manifest.fingerprints.test ? null : testFile });
        ownTestFiles.add(manifest.fingerprints.test);
        kept.push(...ownedPaths(run, manifest.foldCount).filter((path) => path !== run.submission));
      }
      if (!testFile && ownTestFiles.size > 1) {
        throw new MedalistError('run', 'These runs had different test files. Name the one to predict with --data.');
      }
      const fallback = runs.length === 1 ? at(runs, 0).submission : 'submission.csv';
      const output = resolve(context.typedIn, options.one('output') ?? fallback);
      checkOutput(output, kept);

      // Outside the run, which may be read-only.
      const scratchFolder = await mkdtemp(join(tmpdir(), 'medalist-'));
      try {
        const rows = await app.task.submit({ members, output, scratchFolder, note: context.screen.line });
        context.screen.line(`Wrote ${counted(rows, 'row')} to ${shownPath(context, output)}`);
      } finally {
        await rm(scratchFolder, { recursive: true, force: true });
      }
    },
  });
}
