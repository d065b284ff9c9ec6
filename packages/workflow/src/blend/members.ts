// What blends of every task share: opening the runs, and storing the result as a run.
import { realpathSync } from 'node:fs';
import { at, MedalistError } from '@medalist/core';
import type { BlendJob } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { formatScore } from '../cli/format.ts';
import { refreshReport, reportLines } from '../report/write.ts';
import type { RunFiles } from '../run/layout.ts';
import { FORMAT_VERSION, type Manifest } from '../run/manifest.ts';
import { openMember, type OpenMember } from '../run/member.ts';
import { updateMetrics } from '../run/metrics.ts';
import type { RunSettings } from '../settings.ts';
import { installBlend } from './folder.ts';
import type { Contribution } from './rows.ts';

export type NamedRun<Config> = OpenMember<Config> & { name: string };

export const NO_TRAINING = { history: [], trainTokens: 0, trainSeconds: 0, device: 'cpu', precision: 'fp32' };

export async function openRuns<Config extends RunSettings>({ app, runs, files }: BlendJob<Config>, context: Context) {
  const opened: NamedRun<Config>[] = [];
  for (const run of runs) {
    const member = await openMember(app, run);
    if (member.finished.length === 0) {
      throw new MedalistError(
        'run',
        `${run.folder} has only its refit, which nothing validates. Train its folds first.`,
      );
    }
    opened.push({ ...member, name: shownPath(context, run.folder) });
  }
  const paths = [...runs.map(({ folder }) => folder), ...files.map(({ oof }) => oof)].map((path) => realpathSync(path));
  const repeated = paths.find((path, index) => paths.indexOf(path) < index);
  if (repeated !== undefined) throw new MedalistError('config', `${repeated} is given twice. Name each member once.`);
  return opened;
}

export function manifestOf<Config>(
  runs: readonly NamedRun<Config>[],
  members: readonly Pick<Contribution, 'name' | 'foldProblem'>[],
  method: string,
): Manifest {
  const { manifest } = at(runs, 0);
  return {
    ...manifest,
    formatVersion: FORMAT_VERSION,
    fingerprints: { ...manifest.fingerprints, tokenizer: null, model: null },
    notes: [],
    blend: {
      method,
      mixedFolds: members.some(({ foldProblem }) => foldProblem !== null),
      members: members.map(({ name }, index) => ({ name, kind: index < runs.length ? 'run' : 'file' })),
    },
  };
}

interface StagedBlend<Config> {
  staged: RunFiles;
  /** That of an earlier blend in the same folder. */
  before: Manifest | null;
  manifest: Manifest;
  config: Config;
  /** When the work began, by `performance.now`. */
  start: number;
}

/** Scores a blend that is whole but for its metrics, and moves it into place. */
export async function finishBlend<Config>(
  { app, out }: BlendJob<Config>,
  { staged, before, manifest, config, start }: StagedBlend<Config>,
  context: Context,
): Promise<void> {
  const { task } = app;
  const metrics = await updateMetrics(staged, { task, config, manifest, seconds: (performance.now() - start) / 1000 });
  await installBlend(staged, out, { before, now: manifest });
  const wrote = `Wrote the blend by ${manifest.blend?.method ?? ''} to ${shownPath(context, out.folder)}.`;
  for (const line of task.describe?.(metrics) ?? []) context.screen.line(line);
  context.screen.line(
    [wrote, `Out-of-fold ${metrics.metric} ${formatScore(metrics.oof)}.`, ...metrics.notes].join(' '),
  );
  await refreshReport({ app, run: out }, context);
  for (const line of reportLines(out, context)) context.screen.line(line);
}
