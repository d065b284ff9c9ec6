// From word probabilities to entities.
import { at } from '@medalist/core';
import type { Entity } from '@medalist/data';
import { z } from 'zod';
import { probabilityOf, type WordProbabilities } from './probabilities.ts';

export const thresholdsSchema = z.object({
  /** Of the types that have none of their own. */
  shared: z.number(),
  byType: z.record(z.string(), z.number()),
  /** A word beside an entity of its type begins another if it is likelier than this to be a beginning. */
  begins: z.number(),
});

export type Thresholds = z.infer<typeof thresholdsSchema>;

export const thresholdOf = ({ byType, shared }: Thresholds, type: string) =>
  Object.hasOwn(byType, type) ? (byType[type] ?? shared) : shared;

/** A word with its likeliest type. It is in an entity if `strength` reaches that type's threshold. */
export interface Candidate {
  word: number;
  type: string;
  strength: number;
  confidence: number;
  begins: number;
}

/**
 * The words whose strength reaches `floor`. Only the first `typeCount` types compete, and the others count as `O`.
 * Strength is the best type's share against `O`, so 0.5 is the argmax. With `anyType`, it is that of all types together.
 */
export function findCandidates(
  { classes, values }: WordProbabilities,
  { typeCount, floor, anyType = false }: { typeCount: number; floor: number; anyType?: boolean },
): Candidate[] {
  const width = classes.length + 1;
  const candidates: Candidate[] = [];
  for (let start = 0; start < values.length; start += width) {
    let [best, inside, outside] = [1, 0, at(values, start)];
    for (let column = 1; column < classes.length; column++) {
      const value = at(values, start + column);
      if (column > typeCount) outside += value;
      else inside += value;
      if (column <= typeCount && value > at(values, start + best)) best = column;
    }
    const confidence = Math.min(anyType ? inside : at(values, start + best), 1);
    const strength = confidence / (confidence + outside);
    if (strength < floor) continue;
    const begins = at(values, start + width - 1);
    candidates.push({ word: start / width, type: at(classes, best), strength, confidence, begins });
  }
  return candidates;
}

/** Joins neighbours of one type. An entity's confidence is the mean of its words'. */
export function joinCandidates(candidates: readonly Candidate[], thresholds: Thresholds): Entity[] {
  const entities: Required<Entity>[] = [];
  for (const { word, type, strength, confidence, begins } of candidates) {
    if (strength < thresholdOf(thresholds, type)) continue;
    const last = entities.at(-1);
    if (last?.endWord === word && last.type === type && Math.min(begins, 1) <= thresholds.begins) {
      last.confidence += (confidence - last.confidence) / (++last.endWord - last.firstWord);
    } else entities.push({ type, firstWord: word, endWord: word + 1, confidence });
  }
  return entities;
}

/** What a rule or filter gave, in order and apart. An entity of its own making gets the model's confidence. */
export function tidyEntities(given: readonly Entity[], words: WordProbabilities): Entity[] {
  const taken = new Set<number>();
  const kept: Entity[] = [];
  for (const entity of given) {
    const { type, firstWord, endWord } = entity;
    const wordCount = words.values.length / (words.classes.length + 1);
    if (!(firstWord >= 0 && firstWord < endWord && endWord <= wordCount && words.classes.indexOf(type) > 0)) {
      throw new RangeError(`${JSON.stringify(entity)} is no entity of a known type among ${wordCount} words.`);
    }
    const own = Array.from({ length: endWord - firstWord }, (_, index) => firstWord + index);
    if (own.some((word) => taken.has(word))) continue;
    for (const word of own) taken.add(word);
    const confidence =
      entity.confidence ?? own.reduce((sum, word) => sum + probabilityOf(words, word, type), 0) / own.length;
    kept.push({ ...entity, confidence });
  }
  return kept.sort((a, b) => a.firstWord - b.firstWord);
}
