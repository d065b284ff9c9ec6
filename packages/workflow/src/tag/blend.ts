// A weighted mean of several runs' word probabilities, stored as a run with thresholds of its own.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import type { BlendJob } from '../app.ts';
import { checkOut, copyMember, copyWhole } from '../blend/folder.ts';
import { finishBlend, manifestOf, type NamedRun, NO_TRAINING, openRuns } from '../blend/members.ts';
import type { Context } from '../cli/context.ts';
import { counted, formatScore } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { checkNoForeignFiles, withRunFolder } from '../run/folder.ts';
import { foldFiles, memberFiles, type RunFiles, runFiles } from '../run/layout.ts';
import { changedInputs } from '../run/manifest.ts';
import { readTagDataset, rowsOfSplit, type TagDataset, validatedRows } from './dataset.ts';
import type { TagConfig, Tagging } from './description.ts';
import { createPlainScorer, fitDecoding, partsOf } from './fit-decoding.ts';
import { type Evidence, fitMemberWeights } from './member-weights.ts';
import {
  addWeighted,
  labelProbabilities,
  readOutOfFoldValues,
  readTestValues,
  writeProbabilities,
} from './probabilities.ts';
import { classesOf } from './types.ts';

const METHODS = ['mean', 'weights'] as const;
/** Members that are this close on a word agree about it. */
const AGREEMENT = 0.01;

/** One member's values for each document. */
type Values = readonly Float32Array[];

interface Basis {
  dataset: TagDataset;
  rows: readonly number[];
  scoreFold: ReturnType<typeof createPlainScorer>;
}

async function readMember<Config>({ dataset, rows }: Basis, first: NamedRun<Config>, other: NamedRun<Config>) {
  const refuse = (problem: string) => new MedalistError('run', `${other.name} and ${first.name} ${problem}`);
  const [ours, theirs] = [first.manifest.fingerprints, other.manifest.fingerprints];
  const { train, valid, test, corrections } = theirs;
  const changed = changedInputs(ours, { ...ours, train, valid, test, corrections });
  if (changed.length > 0) throw refuse(`differ in ${changed.join(' and ')}. Train both on the same files.`);
  const own = await readTagDataset(other.run);
  if (!isDeepStrictEqual(classesOf(own), classesOf(dataset))) {
    throw refuse('find different types. Train both on the same types, extra data included.');
  }
  if (!isDeepStrictEqual(validatedRows(own, other.finished), rows)) {
    throw refuse('were not validated on the same documents. Finish the same folds of both, with the same seed.');
  }
  return {
    oof: await readOutOfFoldValues(other.run, own, other.finished),
    test: await readTestValues(other.run, own, other.folds),
  };
}

/** The words that the members disagree on, by document. A missed word costs beta² times as much as a false one. */
function evidenceOf({ dataset, rows }: Basis, members: readonly Values[], beta: number): Evidence[][] {
  return rows.map((row, place) => {
    const byMember = members.map((values) => labelProbabilities(dataset, row, at(values, place)));
    return Array.from(dataset.labels[row]?.classes ?? [], (label, word): Evidence => {
      const isScored = label > 0 && label <= dataset.types.length;
      return { likelihoods: byMember.map((own) => at(own, word)), weight: isScored ? 1 : 1 / beta ** 2 };
    }).filter(({ likelihoods }) => Math.max(...likelihoods) - Math.min(...likelihoods) > AGREEMENT);
  });
}

function mix(members: readonly Values[], weightsOf: (place: number) => readonly number[]): Float32Array[] {
  return at(members, 0).map((_, place) => {
    const sums: Float32Array[] = [];
    members.forEach((values, member) => addWeighted(sums, [at(values, place)], at(weightsOf(place), member)));
    return at(sums, 0);
  });
}

/** A method's weights for new documents, and its out-of-fold values, each under weights fitted without its part. */
function fitMethod(method: (typeof METHODS)[number], basis: Basis, job: { members: readonly Values[]; beta: number }) {
  const { members, beta } = job;
  const evidence = method === 'weights' ? evidenceOf(basis, members, beta) : [];
  const parts = partsOf(basis.dataset, basis.rows);
  const without = (part: number | null) =>
    fitMemberWeights(evidence.filter((_, place) => parts[place] !== part).flat(), members.length);
  const byPart = [...new Set(parts)].map(without);
  return { method, weights: without(null), values: mix(members, (place) => at(byPart, at(parts, place))) };
}

async function writeFolds(
  staged: RunFiles,
  { dataset, rows, scoreFold }: Basis,
  blended: { oof: Values; test: Values },
) {
  const foldOf = rows.map((row) => at(dataset.foldOfRow, row));
  for (const fold of new Set(foldOf)) {
    const files = foldFiles(staged, fold);
    const values = blended.oof.filter((_, place) => foldOf[place] === fold);
    const own = validatedRows(dataset, [fold]);
    const { score, support } = scoreFold(own, values);
    await writeProbabilities(files.oof, dataset, { rows: own, values });
    await writeProbabilities(files.test, dataset, { rows: rowsOfSplit(dataset, 'test'), values: blended.test });
    await writeJson(files.result, { score: support > 0 ? score : null, ...NO_TRAINING });
  }
}

async function blend<Config extends TagConfig>(
  description: Tagging<Config>,
  job: BlendJob<Config> & { opened: readonly NamedRun<Config>[] },
  context: Context,
): Promise<void> {
  const { out, opened: runs } = job;
  const { metric } = description;
  const start = performance.now();
  const first = at(runs, 0);
  const { config } = first;
  const before = await checkOut(job);
  checkNoForeignFiles(out, before, manifestOf(runs, [], ''));
  const dataset = await readTagDataset(first.run);
  const basis = {
    dataset,
    rows: validatedRows(dataset, first.finished),
    scoreFold: createPlainScorer(dataset, metric, config),
  };
  const members = [];
  for (const run of runs) members.push({ name: run.name, foldProblem: null, ...(await readMember(basis, first, run)) });

  context.screen.line(`Cross-validated ${metric.name} over ${counted(basis.rows.length, 'document')}, before filters:`);
  const scores: Record<string, number> = {};
  async function scoreOf(name: string, values: Values): Promise<number> {
    const { report } = await fitDecoding({ ...description, filters: [] }, { ...basis, config, values });
    context.screen.line(`  ${formatScore(report.score)}  ${name}`);
    return (scores[name] = report.score);
  }
  for (const { name, oof } of members) await scoreOf(name, oof);
  const tried = [];
  for (const method of METHODS.filter((name) => (job.method ?? name) === name)) {
    const fitted = fitMethod(method, basis, { members: members.map(({ oof }) => oof), beta: metric.beta });
    const title =
      method === 'mean' ? method : `${method} ${fitted.weights.map((weight) => weight.toFixed(2)).join(', ')}`;
    tried.push({ ...fitted, score: await scoreOf(title, fitted.values) });
  }
  const { method, weights, values } = tried.reduce((best, next) => (next.score > best.score ? next : best));

  const staged = runFiles(join(out.scratch, 'blend'));
  for (const name of ['examples', 'folds', 'targets'] as const) await copyWhole(first.run[name], staged[name]);
  await writeJson(staged.blend, { weights });
  await writeJson(staged.methods, { metric: metric.name, scores, kept: method });
  const tests = members.map(({ test }) => test);
  await writeFolds(staged, basis, { oof: values, test: mix(tests, () => weights) });
  for (const [index, run] of runs.entries()) await copyMember(run, memberFiles(staged, index));
  await finishBlend(job, { staged, before, manifest: manifestOf(runs, members, method), config, start }, context);
}

export async function blendTagRuns<Config extends TagConfig>(
  description: Tagging<Config>,
  job: BlendJob<Config>,
  context: Context,
): Promise<void> {
  if (job.files.length > 0) throw new MedalistError('config', 'A blend of taggers takes runs only. Leave out --oof.');
  if (job.method !== null && !METHODS.some((name) => name === job.method)) {
    throw new MedalistError('config', `Taggers cannot be blended by ${job.method}. Choose ${METHODS.join(' or ')}.`);
  }
  const opened = await openRuns(job, context);
  await withRunFolder(job.out, () => blend(description, { ...job, opened }, context));
}
