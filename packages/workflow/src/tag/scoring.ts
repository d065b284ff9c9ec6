import type { Entity } from '@medalist/data';
import { entityScores, fBeta, type MatchScores, type TagScores, tokenScores } from '@medalist/metrics';
import type { TagMetric } from './description.ts';
import { OUTSIDE, scoredEntities } from './types.ts';

export interface Answer {
  truth: readonly Entity[];
  entities: readonly Entity[];
}

/** `support` counts the true words or entities. */
export type TagScore = Record<'score' | 'precision' | 'recall' | 'support', number>;

function tagsByWord(entities: readonly Entity[]): Map<number, string> {
  const tags = new Map<number, string>();
  for (const { type, firstWord, endWord } of entities) {
    for (let word = firstWord; word < endWord; word++) tags.set(word, `${word === firstWord ? 'B' : 'I'}-${type}`);
  }
  return tags;
}

/** The tags of only those words that either side has in an entity, so that time does not grow with the others. */
function comparedTags({ truth, entities }: Answer) {
  const [real, guessed] = [tagsByWord(truth), tagsByWord(entities)];
  const words = [...new Set([...real.keys(), ...guessed.keys()])];
  const listOf = (tags: Map<number, string>) => words.map((word) => tags.get(word) ?? OUTSIDE);
  return { real: listOf(real), guessed: listOf(guessed) };
}

export function matchAnswers({ unit, beta }: TagMetric, answers: readonly Answer[]): TagScores {
  if (unit === 'entity') {
    return entityScores(
      answers.map(({ truth }) => truth),
      answers.map(({ entities }) => entities),
      beta,
    );
  }
  const compared = answers.map(comparedTags);
  return tokenScores(
    compared.map(({ real }) => real),
    compared.map(({ guessed }) => guessed),
    beta,
  );
}

export const NO_MATCHES = { truePositives: 0, falsePositives: 0, falseNegatives: 0 };

function toScore({ f, precision, recall, truePositives, falseNegatives }: MatchScores): TagScore {
  return { score: f, precision, recall, support: truePositives + falseNegatives };
}

export function scoreAnswers(metric: TagMetric, answers: readonly Answer[], types: readonly string[]) {
  const matches = matchAnswers(metric, answers);
  const byType = types.map((type) => [type, toScore(matches.byType.get(type) ?? fBeta(NO_MATCHES, 1))] as const);
  return { ...toScore(matches), types: Object.fromEntries(byType) };
}

/** Scores entities against each document's true tags. Other types than these count as none. */
export function scoreEntities(
  metric: TagMetric,
  pairs: Iterable<{ tags: readonly string[]; entities: readonly Entity[] }>,
  types: readonly string[],
): TagScore & { types: Record<string, TagScore> } {
  const answers = Array.from(pairs, (pair) => ({
    truth: scoredEntities(pair, types),
    entities: pair.entities.filter(({ type }) => types.includes(type)),
  }));
  return scoreAnswers(metric, answers, types);
}
