// What the train command and the library's `train` share: profile the files, choose a config, hand over, report.
import {
  type Choices,
  type Context,
  type DataFiles,
  formatDuration,
  parseChoices,
  type RunFiles,
  shownPath,
  trainRun,
} from '@medalist/workflow';
import { z } from 'zod';
import { estimateTime } from './estimate.ts';
import { chooseColumns, type ColumnRequest, type Roles } from './profile/columns.ts';
import { chooseDefaults, FIXED_DEFAULTS } from './profile/defaults.ts';
import { profileLabels } from './profile/labels.ts';
import { profileRows } from './profile/rows.ts';
import { recipeOf } from './recipe.ts';
import { describeReport, type LabelReport, reportLabels } from './report.ts';
import { askedSettings, type Config, storedSettings } from './settings.ts';
import { listNames } from './words.ts';

export interface TrainingJob {
  data: DataFiles;
  columns: Roles & Pick<ColumnRequest, 'example'>;
  choices: Choices;
  preset: string;
  run: RunFiles;
  overwrite: boolean;
  onlyFold?: string | undefined;
  /** Without one, Ctrl+C and SIGTERM stop the training. */
  signal?: AbortSignal | undefined;
}

function describeTexts(texts: readonly string[]): string {
  if (texts.length <= 2) return `Text: ${listNames(texts)}${texts.length === 2 ? ', read as a pair' : ''}.`;
  return `Text: ${listNames(texts.slice(0, 1))}, paired with ${listNames(texts.slice(1))} joined.`;
}

async function configure({ data, columns, choices, preset }: TrainingJob, context: Context): Promise<Config> {
  const { line } = context.screen;
  const asked = parseChoices(askedSettings, choices, FIXED_DEFAULTS);
  const roles = await chooseColumns({ ...columns, file: data.train, foldColumn: asked.foldColumn });
  line(describeTexts(roles.texts));
  const profile = await profileRows(data, roles, asked);
  const { labels, notes } = profileLabels(roles.labels, profile.labelCounts, asked);
  notes.forEach((note) => line(note));

  const facts = { profile, labels, preset, hasValidFile: data.valid !== null };
  const { settings, reasons } = await chooseDefaults(choices, facts, context);
  if (reasons !== null) line(reasons);
  const chosen = { ...settings, textColumns: roles.texts, idColumn: roles.id, labelColumns: labels };
  // Not strict, so that what served only to choose is dropped.
  return z.object(storedSettings.shape).parse(chosen);
}

export async function trainOnFiles(job: TrainingJob, context: Context): Promise<LabelReport[]> {
  const { data, run, overwrite, onlyFold, signal } = job;
  const { line } = context.screen;
  line(`Reading ${shownPath(context, data.train)}. Run folder: ${shownPath(context, run.folder)}`);
  const config = await configure(job, context);
  signal?.throwIfAborted();
  const metrics = await trainRun(
    { app: recipeOf(config), config, data, sample: false, run, overwrite },
    {
      onlyFold,
      signal,
      async beforeTraining(plan, pending) {
        const estimate = await estimateTime(plan, config, pending);
        if (estimate !== null) line(estimate);
      },
    },
    context,
  );
  const reports = await reportLabels(run, config, metrics);
  line(['', `Trained in ${formatDuration(metrics.seconds)}.`, ...metrics.notes].join('\n'));
  for (const report of reports) line(describeReport(report, config).join('\n'));
  return reports;
}
