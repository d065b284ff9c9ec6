// What the train command and the library's `train` share: profile the files, choose a config, hand over, report.
import {
  type Choices,
  type Context,
  type DataFiles,
  type FoldId,
  formatDuration,
  type Metrics,
  parseChoices,
  type Recipe,
  type RunFiles,
  type RunPlan,
  type RunRequest,
  type RunSettings,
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

export interface JobWith<Columns> {
  data: DataFiles;
  columns: Columns;
  choices: Choices;
  preset: string;
  run: RunFiles;
  overwrite: boolean;
  onlyFold?: string | undefined;
  /** Without one, Ctrl+C and SIGTERM stop the training. */
  signal?: AbortSignal | undefined;
}

export type TrainingJob = JobWith<Roles & Pick<ColumnRequest, 'example'>>;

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

export function announceJob({ data, run }: JobWith<unknown>, context: Context): void {
  context.screen.line(`Reading ${shownPath(context, data.train)}. Run folder: ${shownPath(context, run.folder)}`);
}

export function requestOf<Chosen extends RunSettings>(
  { data, run, overwrite }: JobWith<unknown>,
  app: Recipe<Chosen>,
  config: Chosen,
): RunRequest<Chosen> {
  return { app, config, data, sample: false, run, overwrite };
}

export async function trainRequest<Chosen extends RunSettings>(
  request: RunRequest<Chosen>,
  options: Parameters<typeof trainRun>[1],
  context: Context,
): Promise<Metrics> {
  options.signal?.throwIfAborted();
  const metrics = await trainRun(request, options, context);
  context.screen.line(['', `Trained in ${formatDuration(metrics.seconds)}.`, ...metrics.notes].join('\n'));
  return metrics;
}

export async function requestClassifier(job: TrainingJob, context: Context): Promise<RunRequest<Config>> {
  announceJob(job, context);
  const config = await configure(job, context);
  return requestOf(job, recipeOf(config), config);
}

export async function trainOnFiles(job: TrainingJob, context: Context): Promise<LabelReport[]> {
  const { run, onlyFold, signal } = job;
  const { line } = context.screen;
  const request = await requestClassifier(job, context);
  const { config } = request;
  async function beforeTraining(plan: RunPlan, pending: readonly FoldId[]): Promise<void> {
    const estimate = await estimateTime(plan, config, pending);
    if (estimate !== null) line(estimate);
  }
  const metrics = await trainRequest(request, { onlyFold, signal, beforeTraining }, context);
  const reports = await reportLabels(run, config, metrics);
  for (const report of reports) line(describeReport(report, config).join('\n'));
  return reports;
}
