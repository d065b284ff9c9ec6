import { existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { hashInput, storedFile } from '@medalist/data';
import type { App } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { dataNames, datasetFolder, findDataFolder } from '../data-folder.ts';
import { checkOutput } from '../run/folder.ts';
import { ownedPaths, pretrainingPaths, type RunFiles, runFiles } from '../run/layout.ts';
import { openMember } from '../run/member.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { runsFolder } from './request.ts';

/** Every `train` rewrites its run's metrics, even one with nothing left to do. */
export async function trainedLast(appName: string, context: Context): Promise<RunFiles> {
  const folder = runsFolder(appName, context);
  const names = existsSync(folder) ? await readdir(folder) : [];
  const [newest] = names
    .map((name) => runFiles(join(folder, name)))
    .filter((run) => existsSync(run.metrics))
    .sort((a, b) => statSync(b.metrics).mtimeMs - statSync(a.metrics).mtimeMs);
  if (newest) return newest;
  throw new MedalistError('run', `${folder} holds no trained run. Run train first, or name a run with --run.`);
}

export function submitCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: 'Write a checked submission from one run, or from the mean of several.',
    options: {
      run: { value: 'RUN', repeats: true, help: 'Run folder; default the one trained last under runs/<app>' },
      data: {
        value: 'DIR|ZIP',
        help: `Folder or zip with the ${app.files.test} to predict; default the run's own test rows`,
      },
      output: { value: 'FILE', help: 'Default submission.csv in the run, or in this folder for several runs' },
    },
    async run(options, context) {
      const named = options.all('run').map((path) => runFiles(resolve(context.typedIn, path)));
      const runs = named.length > 0 ? named : [await trainedLast(app.name, context)];
      const data = options.has('data') ? await findDataFolder(app, options.one('data'), context) : null;
      const testFile = data && (await data.file('test'));
      const testFingerprint = testFile && (await hashInput(testFile));

      const members = [];
      const ownTestFiles = new Set<string | null>();
      const dataFolders = [datasetFolder(app, context), ...(testFile ? [dirname(testFile)] : [])];
      const kept = dataFolders.flatMap((folder) => dataNames(app).map((name) => join(folder, name)));
      if (testFile) kept.push(storedFile(testFile));
      for (const run of runs) {
        const { manifest, remarks, ...member } = await openMember(app, run);
        context.screen.line(`Using ${shownPath(context, run.folder)}: ${remarks.join(' ')}`);
        members.push({ ...member, freshTestFile: testFingerprint === manifest.fingerprints.test ? null : testFile });
        ownTestFiles.add(manifest.fingerprints.test);
        kept.push(...ownedPaths(run, manifest.foldCount).filter((path) => path !== run.submission));
        kept.push(...pretrainingPaths(run, manifest));
      }
      if (!testFile && ownTestFiles.size > 1) {
        throw new MedalistError('run', 'These runs had different test files. Name the one to predict with --data.');
      }
      const fallback = runs.length === 1 ? at(runs, 0).submission : 'submission.csv';
      const output = resolve(context.typedIn, options.one('output') ?? fallback);
      checkOutput(output, kept);

      const rows = await app.task.submit({ members, output, note: context.screen.line });
      context.screen.line(`Wrote ${counted(rows, 'row')} to ${shownPath(context, output)}`);
    },
  });
}
