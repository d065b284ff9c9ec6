import { basename, resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import type { Page } from '@medalist/report';
import type { Recipe } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import type { Options } from '../cli/options.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import { checkOutput } from '../run/folder.ts';
import { ownedPaths, pretrainingPaths, type RunFiles, runFiles } from '../run/layout.ts';
import { comparisonPage, type NamedRecord } from './comparison.ts';
import { readRunRecord } from './record.ts';
import { runPage } from './run-page.ts';
import { writePage } from './write.ts';

const OPTIONS = {
  run: { value: 'RUN', repeats: true, help: 'Run folder, which may also be named without --run' },
  output: { value: 'FILE', help: 'Default report.html in the run, or comparison.html in this folder for several runs' },
  'no-text': { help: 'Quote no row of the data, for a page to share. It needs an --output' },
} as const;

interface RunFinder<Config> {
  recipeOf(run: RunFiles): Recipe<Config> | Promise<Recipe<Config>>;
  /** The run to report on where none is named. */
  defaultRun(context: Context): Promise<RunFiles>;
}

function withoutText(page: Page): Page {
  const sections = page.sections.map(({ title, figures }) => ({
    title,
    figures: figures.filter(({ kind }) => kind !== 'examples'),
  }));
  return { ...page, sections };
}

async function report<Config>(finder: RunFinder<Config>, options: Options<keyof typeof OPTIONS>, context: Context) {
  const named = new Set([...options.operands, ...options.all('run')].map((path) => resolve(context.typedIn, path)));
  const runs = named.size > 0 ? Array.from(named, runFiles) : [await finder.defaultRun(context)];
  const namesDiffer = new Set(runs.map(({ folder }) => basename(folder))).size === runs.length;
  const records: NamedRecord[] = [];
  for (const run of runs) {
    const name = namesDiffer ? basename(run.folder) : shownPath(context, run.folder);
    records.push({ ...(await readRunRecord({ app: await finder.recipeOf(run), run })), name });
  }
  const output = resolve(
    context.typedIn,
    options.one('output') ?? (runs.length > 1 ? 'comparison.html' : at(runs, 0).report),
  );
  if (options.has('no-text') && runs.some((run) => run.report === output)) {
    throw new MedalistError(
      'config',
      "train would put the texts back into the run's own report. Give --no-text another --output.",
    );
  }
  checkOutput(
    output,
    records.flatMap(({ run, manifest }) => [
      ...ownedPaths(run, manifest.foldCount),
      ...pretrainingPaths(run, manifest),
    ]),
  );
  const page = await (records.length > 1 ? comparisonPage(records) : runPage(at(records, 0)));
  await writePage(output, options.has('no-text') ? withoutText(page) : page);
  context.screen.line(`Wrote ${shownPath(context, output)}`);
}

export function reportCommand<Config>(finder: RunFinder<Config>): Command {
  return defineCommand({
    summary: "Draw a run's report as one HTML page, or compare several runs on one.",
    operands: ['[RUN...]'],
    options: OPTIONS,
    run: (options, context) => report(finder, options, context),
  });
}
