// Fits thresholds and filters to out-of-fold predictions. No document is scored by anything that was fitted to it.
import { at } from '@medalist/core';
import { documentsAt, rowsOfSplit, type TagDataset } from './dataset.ts';
import { activeRefinements, applyFilter, applyRules, type Decoding } from './decoder.ts';
import type { CheckedPrediction, TagConfig, TagFilter, Tagging, TagMetric, TagRule } from './description.ts';
import { type Candidate, findCandidates, joinCandidates, thresholdOf, type Thresholds } from './entities.ts';
import type { TagReport } from './report.ts';
import { scoreAnswers } from './scoring.ts';
import { createThresholdSearch, defaultThresholds, floorOf } from './thresholds.ts';
import { classesOf, scoredEntities } from './types.ts';

const PART_COUNT = 5;
/** What a filter must gain to be kept, in true words or entities found. */
const MIN_FILTER_GAIN = 0.5;

export interface OutOfFoldWords<Config> {
  config: Config;
  dataset: TagDataset;
  rows: readonly number[];
  /** For each of the rows. */
  values: readonly Float32Array[];
}

type Case = CheckedPrediction & { part: number; candidates: Candidate[] };

/** Each row's part in a cross-validation. Copies share one. A single split has parts too, unlike folds. */
export function partsOf({ firstCopy }: TagDataset, rows: readonly number[]): number[] {
  const originals = new Set(rows.map((row) => at(firstCopy, row)));
  const partOf = new Map(Array.from(originals, (original, index) => [original, index % PART_COUNT]));
  return rows.map((row) => partOf.get(at(firstCopy, row)) ?? 0);
}

/** The documents, without entities yet. */
export function toCases({ dataset, rows, values }: Omit<OutOfFoldWords<never>, 'config'>, floor: number): Case[] {
  const [classes, parts] = [classesOf(dataset), partsOf(dataset, rows)];
  return documentsAt(dataset, rows).map((document, place) => {
    const words = { classes, values: at(values, place) };
    return {
      ...{ document: { ...document, tags: null }, words, entities: [], part: at(parts, place) },
      truth: scoredEntities(document, dataset.types),
      candidates: findCandidates(words, { typeCount: dataset.types.length, floor }),
    };
  });
}

/** Scores some rows' values at the default thresholds and without rules, so that nothing is fitted to those rows. */
export function createPlainScorer(dataset: TagDataset, metric: TagMetric, config: TagConfig) {
  const thresholds = defaultThresholds(dataset, metric, config);
  return (rows: readonly number[], values: readonly Float32Array[]) => {
    const answers = toCases({ dataset, rows, values }, thresholds.shared).map(({ truth, candidates }) => ({
      truth,
      entities: joinCandidates(candidates, thresholds),
    }));
    return scoreAnswers(metric, answers, dataset.types);
  };
}

/** The predictions, with each part filtered by what the others teach. */
async function tryFilter<Config>(
  filter: TagFilter<Config>,
  cases: readonly Case[],
  job: Parameters<TagFilter<Config>['fit']>[1],
) {
  const filtered = [...cases];
  for (const part of new Set(cases.map((own) => own.part))) {
    const others = cases.filter((own) => own.part !== part);
    const fitted: unknown = others.length > 0 ? await filter.fit(others, job) : null;
    if (fitted === null) continue;
    // Through JSON, as a stored run will get it.
    const filtering = await filter.load(JSON.parse(JSON.stringify(fitted)), job.config);
    for (const [place, own] of cases.entries()) {
      if (own.part === part) filtered[place] = { ...own, entities: await applyFilter(own, filtering) };
    }
  }
  return filtered;
}

export async function fitDecoding<Config extends TagConfig>(
  description: Pick<Tagging<Config>, 'metric' | 'rules' | 'filters'>,
  outOfFold: OutOfFoldWords<Config>,
): Promise<{ decoding: Decoding; report: TagReport }> {
  const { metric } = description;
  const { config, dataset } = outOfFold;
  const { types } = dataset;
  const { rules, filters } = activeRefinements(description, config);
  const start = defaultThresholds(dataset, metric, config);
  const cases = toCases(outOfFold, floorOf(start));
  const scoreOf = (answers: readonly Case[]) => scoreAnswers(metric, answers, types);

  /** The thresholds for each part, and last, those for new documents. */
  function searchUnder(some: readonly TagRule<Config>[]): Thresholds[] {
    const search = createThresholdSearch(
      cases.map((own) => ({ ...own, finish: (entities) => applyRules({ ...own, entities }, some, config) })),
      { metric, types, start },
    );
    return [...Array(PART_COUNT).keys(), null].map((heldOut) => (config.searchThresholds ? search(heldOut) : start));
  }
  const decode = (thresholds: readonly Thresholds[], some: readonly TagRule<Config>[]) =>
    cases.map((own): Case => {
      const entities = joinCandidates(own.candidates, at(thresholds, own.part));
      return { ...own, entities: applyRules({ ...own, entities }, some, config) };
    });

  const searched = searchUnder(rules);
  let answers = decode(searched, rules);
  const withRules = scoreOf(answers);
  const { score, precision, recall } = rules.length > 0 ? scoreOf(decode(searchUnder([]), [])) : withRules;
  const gainOf = (rule: TagRule<Config>) =>
    withRules.score -
    scoreOf(
      decode(
        searched,
        rules.filter((other) => other !== rule),
      ),
    ).score;

  const decoding: Decoding = { thresholds: at(searched, PART_COUNT), filters: {} };
  const filterReports: TagReport['filters'] = {};
  const job = { config, extra: documentsAt(dataset, rowsOfSplit(dataset, 'extra')) };
  for (const filter of filters) {
    const filtered = await tryFilter(filter, answers, job);
    const plain = answers;
    function helpsOutside(heldOut: number | null): boolean {
      const scoreOutside = (some: readonly Case[]) => scoreOf(some.filter(({ part }) => part !== heldOut));
      const before = scoreOutside(plain);
      return (scoreOutside(filtered).score - before.score) * before.support >= MIN_FILTER_GAIN;
    }
    // Whether to keep it is a fit too, so each part follows what the others say.
    const isUsed = [...Array(PART_COUNT).keys()].map(helpsOutside);
    answers = plain.map((own, place) => (isUsed[own.part] ? at(filtered, place) : own));
    const fitted: unknown = helpsOutside(null) ? await filter.fit(plain, job) : null;
    filterReports[filter.name] = { gain: scoreOf(answers).score - scoreOf(plain).score, kept: fitted !== null };
    if (fitted !== null) decoding.filters[filter.name] = fitted;
  }

  const final = scoreOf(answers);
  const byType = Object.entries(final.types).map(
    ([type, own]) => [type, { ...own, threshold: thresholdOf(decoding.thresholds, type) }] as const,
  );
  return {
    decoding,
    report: {
      ...{ ...final, types: Object.fromEntries(byType), withoutRules: { score, precision, recall } },
      rules: Object.fromEntries(rules.map((rule) => [rule.name, gainOf(rule)])),
      filters: filterReports,
    },
  };
}
