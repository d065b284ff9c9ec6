// A run's way from word probabilities to entities: thresholds, then rules, then filters.
import { MedalistError } from '@medalist/core';
import type { Entity, TaggedDocument } from '@medalist/data';
import { z } from 'zod';
import { didYouMean } from '../cli/nearest.ts';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import type { Filtering, Prediction, TagConfig, Tagging, TagRule } from './description.ts';
import { findCandidates, joinCandidates, type Thresholds, thresholdsSchema, tidyEntities } from './entities.ts';
import type { WordProbabilities } from './probabilities.ts';
import { readTypes } from './types.ts';

const decodingSchema = z.object({ thresholds: thresholdsSchema, filters: z.record(z.string(), z.unknown()) });

/** `decoding.json`. `filters` has what each kept filter learned. */
export type Decoding = z.infer<typeof decodingSchema>;

export type Refinements<Config> = Pick<Tagging<Config>, 'rules' | 'filters'>;

export interface TagOptions {
  /** Finds the unscored types too, and every word that is likely enough to be of any type. No filter runs then. */
  withUnscored?: boolean | undefined;
  /** For all types, in place of the run's own. */
  threshold?: number | undefined;
}

function without<Step extends { name: string }>(steps: readonly Step[], key: string, skipped: readonly string[]) {
  const names = steps.map(({ name }) => name);
  const unknown = skipped.find((name) => !names.includes(name));
  if (unknown === undefined || steps.length === 0) return steps.filter(({ name }) => !skipped.includes(name));
  throw new MedalistError('config', `${key} names "${unknown}", which there is not. ${didYouMean(unknown, names)}`);
}

/** The rules and filters that the config leaves on. */
export function activeRefinements<Config extends TagConfig>(
  { rules = [], filters = [] }: Refinements<Config>,
  config: Config,
) {
  return {
    rules: without(rules, 'skipRules', config.skipRules),
    filters: without(filters, 'skipFilters', config.skipFilters),
  };
}

export function applyRules<Config>(
  { document, words, entities }: Prediction,
  rules: readonly TagRule<Config>[],
  config: Config,
): readonly Entity[] {
  return rules.reduce(
    (found, rule) => tidyEntities(rule.apply({ document, words, entities: found }, config), words),
    entities,
  );
}

export async function applyFilter({ document, words, entities }: Prediction, filtering: Filtering): Promise<Entity[]> {
  return tidyEntities(await filtering({ document, words, entities }), words);
}

/** No word that the scored types' own thresholds find is lost when an unscored type is likelier for it. */
function lowestOf({ shared, byType, begins }: Thresholds): Thresholds {
  return { shared: Math.min(shared, ...Object.values(byType)), byType: {}, begins };
}

export type Decoder = (document: TaggedDocument, words: WordProbabilities, options?: TagOptions) => Promise<Entity[]>;

export async function openDecoder<Config extends TagConfig>(
  description: Refinements<Config>,
  { run, config }: { run: RunFiles; config: Config },
): Promise<Decoder> {
  const { types, unscoredTypes } = await readTypes(run);
  const stored = await readJson(run.decoding, decodingSchema, 'run');
  const { rules, filters } = activeRefinements(description, config);
  const filterings: Filtering[] = [];
  for (const filter of filters) {
    if (Object.hasOwn(stored.filters, filter.name))
      filterings.push(await filter.load(stored.filters[filter.name], config));
  }

  return async (given, words, { withUnscored = false, threshold } = {}) => {
    const document = { ...given, tags: null };
    const own = withUnscored ? lowestOf(stored.thresholds) : stored.thresholds;
    const thresholds = threshold === undefined ? own : { ...own, shared: threshold, byType: {} };
    const typeCount = types.length + (withUnscored ? unscoredTypes.length : 0);
    const candidates = findCandidates(words, { typeCount, anyType: withUnscored, floor: lowestOf(thresholds).shared });
    const wanted = rules.filter((rule) => !withUnscored || rule.withUnscored);
    let entities = applyRules({ document, words, entities: joinCandidates(candidates, thresholds) }, wanted, config);
    for (const filtering of withUnscored ? [] : filterings) {
      entities = await applyFilter({ document, words, entities }, filtering);
    }
    return [...entities];
  };
}
