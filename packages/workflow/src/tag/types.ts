// The types of entity that a run knows.
import { MedalistError } from '@medalist/core';
import { type Entity, entitiesOf } from '@medalist/data';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import type { TagDocument, Tagging } from './description.ts';

const typesSchema = z.object({ types: z.array(z.string()).min(1), unscoredTypes: z.array(z.string()) });

/** `targets.json` */
export type EntityTypes = z.infer<typeof typesSchema>;

export const OUTSIDE = 'O';

/** In the order of a model's outputs. */
export const classesOf = ({ types, unscoredTypes }: EntityTypes) => [OUTSIDE, ...types, ...unscoredTypes];

export const readTypes = (run: RunFiles) => readJson(run.targets, typesSchema, 'run');

export function scoredEntities({ tags }: Pick<TagDocument, 'tags'>, types: readonly string[]): Entity[] {
  return entitiesOf(tags ?? []).filter(({ type }) => types.includes(type));
}

/** The description's types, or else the documents' own. */
export function findTypes(
  { types, unscoredTypes = [] }: Pick<Tagging<never>, 'types' | 'unscoredTypes'>,
  documents: readonly TagDocument[],
): EntityTypes {
  const found = new Set<string>();
  for (const { tags, where } of documents) {
    for (const { type, firstWord } of entitiesOf(tags ?? [])) {
      if (unscoredTypes.includes(type)) continue;
      if (type === OUTSIDE || (types && !types.includes(type))) {
        const remedy = types ? `Use one of ${types.join(', ')}.` : 'Give that type another name.';
        throw new MedalistError('input', `${where}: token ${firstWord} cannot have the type "${type}". ${remedy}`);
      }
      found.add(type);
    }
  }
  return { types: types ? [...types] : [...found].sort(), unscoredTypes: [...unscoredTypes] };
}
