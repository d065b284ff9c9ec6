import { at, createRandom, MedalistError } from '@medalist/core';
import { hasLabel, takeRows, type Target, type Truth, truthWidth } from '@medalist/data';
import { countRows, type Head, type Part, rowsByKey, type TextRows, type TfidfModel } from './model.ts';
import { runPaced, type Work } from './paced.ts';
import { analyzersOf, type TfidfSettings } from './settings.ts';
import { type Problem, solve } from './solver.ts';
import { featureCount, fitVocabulary, type SparseRow, vectorizer, type Vocabulary } from './vocabulary.ts';

interface TfidfJob {
  targets: readonly Target[];
  /** One for each target. */
  truths: readonly Truth[];
  settings: TfidfSettings;
  seed: number;
  signal?: AbortSignal;
}

type PartJob = TfidfJob & Pick<Problem, 'tolerance'>;
type HeadProblem = Omit<Problem, 'width' | 'wanted'>;

const TOLERANCE = 0.01;
const FALLBACK_TOLERANCE = 0.5;

/** The model behind the groups' own is seldom asked, so it has words only, and a penalty that settles in a few passes. */
function fallbackJob(job: TfidfJob): PartJob {
  const { tfidfMaxWords, tfidfMaxTerms, tfidfC } = job.settings;
  const settings = {
    ...job.settings,
    tfidfMaxWords: Math.max(tfidfMaxWords, 1),
    tfidfMaxChars: 0,
    tfidfMaxTerms: Math.min(tfidfMaxTerms, 10_000),
    tfidfC: Math.min(tfidfC, 1),
  };
  return { ...job, settings, tolerance: FALLBACK_TOLERANCE };
}

function* fitRegression(truth: Truth, problem: HeadProblem): Work<Head> {
  const mean = truth.reduce((sum, value) => sum + value, 0) / truth.length;
  const spread = Math.sqrt(truth.reduce((sum, value) => sum + (value - mean) ** 2, 0) / truth.length) || 1;
  const wanted = truth.map((value) => (value - mean) / spread);
  const { weights, intercepts } = yield* solve({ ...problem, width: 1, wanted });
  return {
    outputs: [0],
    weights: weights.map((weight) => weight * spread),
    intercepts: intercepts.map((intercept) => intercept * spread + mean),
  };
}

function* fitClassifier(target: Target, truth: Truth, problem: HeadProblem & { balance: number }): Work<Head> {
  const stride = truthWidth(target);
  const cells: { row: number; label: number }[] = [];
  truth.forEach((value, index) => {
    if (target.kind === 'class') cells.push({ row: index, label: value });
    else if (value === 1) cells.push({ row: Math.floor(index / stride), label: index % stride });
  });
  const cellsOfLabel = rowsByKey(cells.map(({ label }) => label));
  const width = cellsOfLabel.size;
  const wanted = new Float32Array(problem.rows.length * width);
  [...cellsOfLabel.values()].forEach((own, output) => {
    for (const cell of own) wanted[at(cells, cell).row * width + output] = 1;
  });
  const { weights, intercepts } = yield* solve({ ...problem, width, wanted });
  // Logit adjustment (Menon et al. 2021, arXiv:2007.07314).
  const balance = target.kind === 'class' ? problem.balance : 0;
  const shifts = Array.from(cellsOfLabel.values(), ({ length }) => balance * Math.log(length));
  return {
    outputs: [...cellsOfLabel.keys()],
    weights,
    intercepts: intercepts.map((intercept, output) => intercept - at(shifts, output)),
  };
}

function* fitPart({ fields }: TextRows, rows: readonly number[], job: PartJob): Work<Part> {
  const { targets, truths, settings, seed, tolerance } = job;
  const { tfidfMaxTerms: maxTerms, tfidfUseIdf: useIdf } = settings;
  const vocabularies: Vocabulary[] = [];
  for (const [field, column] of fields.entries()) {
    const texts = rows.map((row) => at(column, row));
    for (const analyzer of analyzersOf(settings)) {
      vocabularies.push(yield* fitVocabulary(texts, { field, analyzer, maxTerms, useIdf }));
    }
  }
  const vectorize = vectorizer(vocabularies, fields);
  const examples: { row: number; features: SparseRow }[] = [];
  for (const row of rows) {
    examples.push({ row, features: vectorize(row) });
    yield;
  }
  const heads: (Head | null)[] = [];
  for (const [index, target] of targets.entries()) {
    const labelled = examples.filter(({ row }) => hasLabel(target, at(truths, index), row));
    const labelledRows = labelled.map(({ row }) => row);
    const truth = takeRows(at(truths, index), labelledRows, truthWidth(target));
    const problem = {
      kind: target.kind,
      rows: labelled.map(({ features }) => features),
      featureCount: featureCount(vocabularies),
      cost: target.kind === 'regression' ? 1 / settings.tfidfAlpha : settings.tfidfC,
      tolerance,
      balance: settings.tfidfBalance,
      random: createRandom(seed, 'tfidf', target.name),
    };
    if (labelled.length === 0) heads.push(null);
    else if (target.kind === 'regression') heads.push(yield* fitRegression(truth, problem));
    else heads.push(yield* fitClassifier(target, truth, problem));
  }
  return { vocabularies, heads };
}

function checkTruth(target: Target, truth: Truth, rowCount: number): void {
  const { name, kind, labelNames } = target;
  const width = truthWidth(target);
  if (truth.length !== rowCount * width) {
    throw new RangeError(`Target "${name}" has ${truth.length} values for ${rowCount} rows of ${width}.`);
  }
  const choices = kind === 'class' ? labelNames.length : 2;
  truth.forEach((value, index) => {
    const row = Math.floor(index / width);
    const valid =
      kind === 'regression' ? Number.isFinite(value) : Number.isInteger(value) && value >= 0 && value < choices;
    if (!valid && hasLabel(target, truth, row)) {
      throw new RangeError(`Row ${row + 1} of ${kind} target "${name}" cannot hold ${value}.`);
    }
  });
  if (truth.every(Number.isNaN)) {
    throw new MedalistError('input', `No training row has a value for "${name}". Label some rows, or leave it out.`);
  }
}

function* fitModel(rows: TextRows, job: TfidfJob): Work<TfidfModel> {
  const rowCount = countRows(rows);
  job.targets.forEach((target, index) => checkTruth(target, at(job.truths, index), rowCount));
  const fullJob = { ...job, tolerance: TOLERANCE };
  const groups = new Map<string, Part>();
  for (const [group, members] of rowsByKey(rows.groups ?? []))
    groups.set(group, yield* fitPart(rows, members, fullJob));
  const overall = yield* fitPart(rows, [...Array(rowCount).keys()], rows.groups ? fallbackJob(job) : fullJob);
  return { targets: job.targets, fieldCount: rows.fields.length, overall, groups };
}

/** Fits a softmax, sigmoids or a ridge regression for each target, on the rows that have its label. */
export function fitTfidf(rows: TextRows, job: TfidfJob): Promise<TfidfModel> {
  return runPaced(fitModel(rows, job), job.signal);
}
