// A weighted mean of several runs' probabilities, stored as a run with thresholds of its own. Tagging and answering share it.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import type { BlendJob } from '../app.ts';
import { checkOut, copyMember, copyWhole } from '../blend/folder.ts';
import { finishBlend, manifestOf, type NamedRun, NO_TRAINING, openRuns } from '../blend/members.ts';
import type { Context } from '../cli/context.ts';
import { formatScore } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { checkNoForeignFiles, withRunFolder } from '../run/folder.ts';
import { readFolds } from '../run/folds.ts';
import { foldFiles, type FoldFiles, memberFiles, runFiles } from '../run/layout.ts';
import { changedInputs } from '../run/manifest.ts';
import type { RunSettings } from '../settings.ts';
import { type Evidence, fitMemberWeights } from './member-weights.ts';

const METHODS = ['mean', 'weights'] as const;

/** One for each row that is validated, or tested. */
export type Predictions<Value> = Record<'oof' | 'test', readonly Value[]>;

/** What a task knows about the rows of the first run. */
export interface Mixing<Config, Value> {
  /** Above the scores. */
  heading: string;
  /** The validated rows, and each one's part in a cross-validation. */
  rows: readonly number[];
  parts: readonly number[];
  /** A member with the same files and validated rows. */
  read(member: NamedRun<Config>, refuse: (problem: string) => Error): Promise<Predictions<Value>>;
  /** By row. */
  evidenceOf(members: readonly (readonly Value[])[]): Evidence[][] | Promise<Evidence[][]>;
  mix(members: readonly (readonly Value[])[], weightsOf: (place: number) => readonly number[]): Value[];
  /** Cross-validated. */
  score(values: readonly Value[]): Promise<number>;
  /** Stores the predictions of one fold's rows, and gives its score. */
  writeFold(files: FoldFiles, fold: Predictions<Value> & { rows: readonly number[] }): Promise<number | null>;
}

export interface Mixable<Config, Value> {
  /** For messages: the runs, and their rows. Both are plural. */
  names: { runs: string; rows: string };
  open(first: NamedRun<Config>): Promise<Mixing<Config, Value>>;
}

async function readMembers<Config, Value>(
  runs: readonly NamedRun<Config>[],
  mixing: Mixing<Config, Value>,
  rowsName: string,
) {
  const first = at(runs, 0);
  const members = [];
  for (const other of runs) {
    const refuse = (problem: string) => new MedalistError('run', `${other.name} and ${first.name} ${problem}`);
    const ours = first.manifest.fingerprints;
    const { train, valid, test, corrections } = other.manifest.fingerprints;
    const changed = changedInputs(ours, { ...ours, train, valid, test, corrections });
    if (changed.length > 0) throw refuse(`differ in ${changed.join(' and ')}. Train both on the same files.`);
    const foldOfRow = await readFolds(other.run.folds);
    const validated = [...foldOfRow.keys()].filter((row) => other.finished.includes(at(foldOfRow, row)));
    if (!isDeepStrictEqual(validated, mixing.rows)) {
      throw refuse(`were not validated on the same ${rowsName}. Finish the same folds of both, with the same seed.`);
    }
    members.push({ name: other.name, foldProblem: null, ...(await mixing.read(other, refuse)) });
  }
  return members;
}

/** A method's weights for new rows, and its out-of-fold values, each under weights fitted without its part. */
async function fitMethod<Config, Value>(
  method: (typeof METHODS)[number],
  mixing: Mixing<Config, Value>,
  members: readonly (readonly Value[])[],
) {
  const { parts } = mixing;
  const evidence = method === 'weights' ? await mixing.evidenceOf(members) : [];
  const without = (part: number | null) =>
    fitMemberWeights(evidence.filter((_, place) => parts[place] !== part).flat(), members.length);
  const byPart = [...new Set(parts)].map(without);
  return { method, weights: without(null), values: mixing.mix(members, (place) => at(byPart, at(parts, place))) };
}

async function blend<Config, Value>(
  mixable: Mixable<Config, Value>,
  job: BlendJob<Config> & { opened: readonly NamedRun<Config>[] },
  context: Context,
): Promise<void> {
  const { out, opened: runs } = job;
  const start = performance.now();
  const first = at(runs, 0);
  const before = await checkOut(job);
  checkNoForeignFiles(out, before, manifestOf(runs, [], ''));
  const mixing = await mixable.open(first);
  const members = await readMembers(runs, mixing, mixable.names.rows);

  context.screen.line(mixing.heading);
  const scores: Record<string, number> = {};
  async function scoreOf(name: string, values: readonly Value[]): Promise<number> {
    const score = await mixing.score(values);
    context.screen.line(`  ${formatScore(score)}  ${name}`);
    return (scores[name] = score);
  }
  for (const { name, oof } of members) await scoreOf(name, oof);
  const [oofs, tests] = [members.map(({ oof }) => oof), members.map(({ test }) => test)];
  const tried = [];
  for (const method of METHODS.filter((name) => (job.method ?? name) === name)) {
    const fitted = await fitMethod(method, mixing, oofs);
    const title =
      method === 'mean' ? method : `${method} ${fitted.weights.map((weight) => weight.toFixed(2)).join(', ')}`;
    tried.push({ ...fitted, score: await scoreOf(title, fitted.values) });
  }
  const { method, weights, values } = tried.reduce((best, next) => (next.score > best.score ? next : best));

  const staged = runFiles(join(out.scratch, 'blend'));
  for (const name of ['examples', 'folds', 'targets'] as const) await copyWhole(first.run[name], staged[name]);
  await writeJson(staged.blend, { weights });
  await writeJson(staged.methods, { metric: job.app.task.metric, scores, kept: method });
  const [foldOfRow, test] = [await readFolds(first.run.folds), mixing.mix(tests, () => weights)];
  for (const fold of first.finished) {
    const isOwn = (_: unknown, place: number) => foldOfRow[at(mixing.rows, place)] === fold;
    const files = foldFiles(staged, fold);
    const score = await mixing.writeFold(files, { rows: mixing.rows.filter(isOwn), oof: values.filter(isOwn), test });
    await writeJson(files.result, { score, ...NO_TRAINING });
  }
  for (const [index, run] of runs.entries()) await copyMember(run, memberFiles(staged, index));
  const manifest = manifestOf(runs, members, method);
  await finishBlend(job, { staged, before, manifest, config: first.config, start }, context);
}

export async function blendByWeights<Config extends RunSettings, Value>(
  mixable: Mixable<Config, Value>,
  job: BlendJob<Config>,
  context: Context,
): Promise<void> {
  const { runs } = mixable.names;
  if (job.files.length > 0) throw new MedalistError('config', `A blend of ${runs} takes runs only. Leave out --oof.`);
  if (job.method !== null && !METHODS.some((name) => name === job.method)) {
    throw new MedalistError('config', `There is no blend of ${runs} by ${job.method}. Choose ${METHODS.join(' or ')}.`);
  }
  const opened = await openRuns(job, context);
  await withRunFolder(job.out, () => blend(mixable, { ...job, opened }, context));
}
