import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { BLEND_METHOD_NAMES, type BlendMethodName } from '@medalist/ensemble';
import type { BlendJob, Recipe, Task } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { didYouMean } from '../cli/nearest.ts';
import type { Options, OptionSpecs } from '../cli/options.ts';
import { existingFile } from '../data-folder.ts';
import { checkOutput } from '../run/folder.ts';
import { type RunFiles, runFiles } from '../run/layout.ts';
import { readManifest } from '../run/manifest.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';

const RUN_OPTIONS = {
  run: { value: 'RUN', repeats: true, help: 'A trained run. The first supplies the rows, labels and folds' },
  oof: { value: 'FILE', repeats: true, help: 'Out-of-fold predictions made elsewhere: ids, and a column per label' },
  test: { value: 'FILE', repeats: true, help: 'Predictions for the test rows, after the --oof that they belong to' },
  method: { value: 'NAME', help: `${BLEND_METHOD_NAMES.join(', ')}; default the best` },
  out: { value: 'RUN', help: 'Folder of the blend, which is itself a run' },
  overwrite: { help: 'Replace an earlier blend there' },
} satisfies OptionSpecs<string>;

const VOTE_OPTIONS = {
  submission: { value: 'FILE', repeats: true, help: 'Vote over submission files instead of blending runs' },
  output: { value: 'FILE', help: "The vote's submission" },
} satisfies OptionSpecs<string>;

const usageError = (message: string) => new MedalistError('config', message);

function methodOf(typed: string | undefined): BlendMethodName | null {
  if (typed === undefined) return null;
  const method = BLEND_METHOD_NAMES.find((name) => name === typed);
  if (method) return method;
  throw usageError(`Unknown --method "${typed}". ${didYouMean(typed, BLEND_METHOD_NAMES)}`);
}

function typedFile(context: Context, { name, value }: { name: string; value: string }): string {
  return existingFile(resolve(context.typedIn, value), `Check the path given to --${name}.`);
}

function filesOf(options: Options<string>, context: Context): BlendJob<never>['files'] {
  const files: { oof: string; test: string | null }[] = [];
  for (const option of options.typed) {
    if (option.name === 'oof') files.push({ oof: typedFile(context, option), test: null });
    if (option.name !== 'test') continue;
    const last = files.at(-1);
    if (last?.test !== null) throw usageError(`--test ${option.value} needs an --oof of its own before it.`);
    last.test = typedFile(context, option);
  }
  return files;
}

async function vote(task: Pick<Task<never>, 'vote'>, options: Options<string>, context: Context): Promise<void> {
  const other = options.typed.find(({ name }) => !Object.hasOwn(VOTE_OPTIONS, name) && name !== 'overwrite');
  if (other)
    throw usageError(`--${other.name} is for blending runs, and --submission and --output for a vote. Choose one.`);
  const submissions = options.typed.filter(({ name }) => name === 'submission').map((path) => typedFile(context, path));
  const typedOutput = options.one('output');
  if (submissions.length < 2 || typedOutput === undefined) {
    throw usageError('A vote needs two or more --submission FILE, and --output FILE.');
  }
  const output = resolve(context.typedIn, typedOutput);
  checkOutput(output, []);
  if (submissions.includes(output)) throw usageError(`${output} is one of the submissions. Choose another --output.`);
  if (existsSync(output) && !options.has('overwrite')) {
    throw usageError(`${output} exists. Choose another --output, or add --overwrite to replace it.`);
  }
  const rows = await task.vote({ submissions, output, note: context.screen.line });
  context.screen.line(`Wrote ${counted(rows, 'row')} to ${shownPath(context, output)}`);
  context.screen.line('This vote has no score, as submissions hold no labelled rows. A blend of runs has one.');
}

type RecipeOf<Config> = (run: RunFiles) => Recipe<Config> | Promise<Recipe<Config>>;

/** A blend reads each new row once, for all its members. */
async function sharedRecipe<Config>(runs: readonly RunFiles[], recipeOf: RecipeOf<Config>): Promise<Recipe<Config>> {
  const first = at(runs, 0);
  const shared = await recipeOf(first);
  for (const run of runs.slice(1)) {
    // Refuses a run of another task.
    await readManifest(run, shared.name);
    const { columns } = (await recipeOf(run)).task;
    if (isDeepStrictEqual(columns, shared.task.columns)) continue;
    throw new MedalistError(
      'run',
      `${run.folder} reads the columns ${columns.join(', ')}, and ${first.folder} reads ` +
        `${shared.task.columns.join(', ')}. Train both on the same columns to blend them.`,
    );
  }
  return shared;
}

/** `recipeOf` gives the recipe that a run was trained by. With a `voter`, submissions can be voted over too. */
export function blendCommand<Config extends RunSettings>(
  recipeOf: RecipeOf<Config>,
  voter?: Pick<Task<Config>, 'vote'>,
): Command {
  return defineCommand<string>({
    summary: 'Compare ways to combine several runs by cross-validation, and store the best as a run.',
    options: { ...RUN_OPTIONS, ...(voter ? VOTE_OPTIONS : {}) },
    async run(options, context) {
      if (voter && (options.has('submission') || options.has('output'))) return vote(voter, options, context);
      const typedRun = (path: string) => runFiles(resolve(context.typedIn, path));
      const [runs, files] = [options.all('run').map(typedRun), filesOf(options, context)];
      const out = options.one('out');
      if (runs.length === 0)
        throw usageError('blend needs at least one --run RUN, which supplies the labels and folds.');
      if (runs.length + files.length < 2) throw usageError('blend needs a second member. Add a --run or an --oof.');
      if (out === undefined) throw usageError('blend needs --out RUN, the folder to store the blend in.');
      const method = methodOf(options.one('method'));
      const app = await sharedRecipe(runs, recipeOf);
      await app.task.blend(
        { app, runs, files, method, out: typedRun(out), overwrite: options.has('overwrite') },
        context,
      );
    },
  });
}
