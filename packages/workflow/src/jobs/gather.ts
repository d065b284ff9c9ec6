// The step after all jobs: each run's scores and report, and an account of what is not finished.
import { existsSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import { counted } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { refreshReport } from '../report/write.ts';
import { removeIfEmpty } from '../run/folder.ts';
import { foldFiles } from '../run/layout.ts';
import { updateMetrics } from '../run/metrics.ts';
import { filesOf } from './launch.ts';
import { METRICS, withPart, type Worker } from './parts.ts';
import { ALL_ENDED, describeProgress, readProgress } from './progress.ts';
import { describeResults, rankTrials, sweepFile } from './results.ts';

/** Throws if any job is unfinished, after storing and showing what the others gave. */
export async function gather(worker: Worker): Promise<void> {
  const { launch, context } = worker;
  const { line } = context.screen;
  const isSweep = launch.keep !== null;
  for (const planned of launch.runs) {
    const run = filesOf(launch, planned);
    await withPart({ planned, part: METRICS }, worker, async (opened) => {
      await removeIfEmpty(run.scratch);
      if (!planned.folds.some((fold) => existsSync(foldFiles(run, fold).result))) return;
      const metrics = await updateMetrics(run, { ...opened, seconds: 0 });
      if (metrics.complete || !isSweep) await refreshReport(opened, context);
      if (launch.runs.length === 1) for (const text of opened.task.describe?.(metrics) ?? []) line(text);
    });
  }
  const trials = isSweep ? await rankTrials(launch) : [];
  if (isSweep) await writeJson(sweepFile(launch.out), { metric: launch.metric, trials });
  for (const text of await describeResults(launch, context)) line(text);

  const progress = await readProgress(launch, ALL_ENDED);
  const unfinished = progress.filter(({ state }) => state !== 'finished');
  const accounts = unfinished.map((job) => describeProgress(launch, job, context));
  // Settings that diverge are one of the things that a sweep is there to find.
  const diverged = unfinished.filter(({ state }) => state === 'diverged').map(({ job }) => job.run);
  const onlyLosers = unfinished.every(({ job }) => diverged.includes(job.run));
  if (unfinished.length === 0 || (onlyLosers && trials.some(({ state }) => state === 'complete'))) {
    for (const text of accounts) line(text);
    return;
  }
  const count = `${unfinished.length} of ${counted(progress.length, 'job')} did not finish.`;
  throw new MedalistError(
    'run',
    [...accounts, `${count} The others are kept: the same command, without --overwrite, does only these.`].join('\n'),
  );
}
