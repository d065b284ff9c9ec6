// The scores of a launch's runs, in words.
import { join } from 'node:path';
import { at } from '@medalist/core';
import { type Context, shownPath } from '../cli/context.ts';
import { counted, formatScore } from '../cli/format.ts';
import { helpTable, shellWord } from '../cli/options.ts';
import { reportLines } from '../report/write.ts';
import { filesOf, type Launch } from './launch.ts';
import { byScore, rankByFirstFold, readScores } from './ranking.ts';

export const sweepFile = (out: string) => join(out, 'sweep.json');

export interface Trial {
  run: string;
  settings: Record<string, string>;
  state: 'complete' | 'dropped' | 'unfinished';
  /** Only of a complete trial: scores over different folds cannot be compared. */
  oof: number | null;
  firstFold: number | null;
}

/** The complete trials by out-of-fold score, and then the others by their first fold. */
export async function rankTrials(launch: Launch): Promise<Trial[]> {
  const ranking = await rankByFirstFold(launch);
  const unranked = launch.runs.filter((run) => !ranking.some((ranked) => ranked.run === run));
  const trials: Trial[] = [];
  for (const [place, { run, firstFold }] of [
    ...ranking,
    ...unranked.map((run) => ({ run, firstFold: null })),
  ].entries()) {
    const scores = await readScores(filesOf(launch, run));
    const isDropped = place < ranking.length && place >= (launch.keep ?? Infinity);
    const state = scores?.complete ? 'complete' : isDropped ? 'dropped' : 'unfinished';
    trials.push({ run: run.name, settings: run.values, state, oof: scores?.complete ? scores.oof : null, firstFold });
  }
  return trials.sort(
    (a, b) => Number(b.state === 'complete') - Number(a.state === 'complete') || byScore(a.oof, b.oof),
  );
}

async function describeSweep(launch: Launch, context: Context): Promise<string[]> {
  const trials = await rankTrials(launch);
  const assignments = ({ settings }: Trial) => Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  const rows = trials.map((trial): [string, string] => {
    const oof = trial.state === 'complete' ? formatScore(trial.oof) : trial.state;
    const firstFold = trial.firstFold === null ? '' : formatScore(trial.firstFold);
    return [trial.run, `${oof.padEnd(11)}  ${firstFold.padEnd(7)}  ${assignments(trial).join(' ')}`];
  });
  const table = [`Trials by ${launch.metric}:`, ...helpTable([['run', 'out of fold  fold 0   settings'], ...rows])];
  const best = at(trials, 0);
  if (best.oof === null) return table;
  const options = assignments(best).map((assignment) => `--set ${shellWord(assignment)}`);
  return [
    ...table,
    `Best: ${shownPath(context, join(launch.out, best.run))}, with ${options.join(' ')}`,
    `Its score is optimistic: it was chosen among ${counted(trials.length, 'trial')} on the rows that score it. ` +
      'Only rows that the sweep never saw give a fair one.',
    ...((await readScores(filesOf(launch, { name: best.run })))?.notes ?? []),
  ];
}

export async function describeResults(launch: Launch, context: Context): Promise<string[]> {
  if (launch.keep !== null) return describeSweep(launch, context);
  const lines: string[] = [];
  const complete: string[] = [];
  for (const planned of launch.runs) {
    const run = filesOf(launch, planned);
    const scores = await readScores(run);
    if (!scores) continue;
    const folder = shownPath(context, run.folder);
    lines.push([`${folder}: out-of-fold ${scores.metric} ${formatScore(scores.oof)}.`, ...scores.notes].join(' '));
    if (launch.runs.length === 1) lines.push(...reportLines(run, context));
    if (scores.complete) complete.push(`--run ${shellWord(folder)}`);
  }
  if (complete.length < 2) return lines;
  const out = shellWord(shownPath(context, join(launch.out, 'blend')));
  return [...lines, `To combine them: blend ${complete.join(' ')} --out ${out}`];
}
