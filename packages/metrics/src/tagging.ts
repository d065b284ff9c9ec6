import { at, MedalistError } from '@medalist/core';
import { ratio } from './f1.ts';

export interface MatchCounts {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
}

/** A ratio whose denominator is 0 is 0. */
export interface MatchScores extends MatchCounts {
  precision: number;
  recall: number;
  f: number;
}

/** Pooled over all types, and for each type that is true or predicted somewhere, in alphabetical order. */
export interface TagScores extends MatchScores {
  byType: Map<string, MatchScores>;
}

interface Stretch {
  type: string;
  firstWord: number;
  endWord: number;
}

type PerDocument<T> = readonly (readonly T[])[];
type Count = (type: string, outcome: keyof MatchCounts) => void;

/** `beta` is how many times as much recall counts as precision. */
export function fBeta({ truePositives, falsePositives, falseNegatives }: MatchCounts, beta: number): MatchScores {
  const weighted = (1 + beta ** 2) * truePositives;
  return {
    truePositives,
    falsePositives,
    falseNegatives,
    precision: ratio(truePositives, truePositives + falsePositives),
    recall: ratio(truePositives, truePositives + falseNegatives),
    f: ratio(weighted, weighted + beta ** 2 * falseNegatives + falsePositives),
  };
}

function tally(beta: number, countAll: (count: Count) => void): TagScores {
  const none = () => ({ truePositives: 0, falsePositives: 0, falseNegatives: 0 });
  const [total, byType] = [none(), new Map<string, MatchCounts>()];
  countAll((type, outcome) => {
    const counts = byType.get(type) ?? none();
    byType.set(type, counts);
    counts[outcome]++;
    total[outcome]++;
  });
  const sorted = [...byType].sort(([a], [b]) => (a < b ? -1 : 1));
  return { ...fBeta(total, beta), byType: new Map(sorted.map(([type, counts]) => [type, fBeta(counts, beta)])) };
}

function checkLengths(truth: readonly unknown[], predicted: readonly unknown[], what: string): void {
  if (truth.length === predicted.length) return;
  const problem = `Cannot score ${truth.length} ${what} against ${predicted.length} predictions`;
  throw new MedalistError('input', `${problem}. Give one prediction for each.`);
}

/** Over (document, word, tag) for BIO tags. A wrong type or prefix is one false positive and one false negative. */
export function tokenScores(truth: PerDocument<string>, predicted: PerDocument<string>, beta = 1): TagScores {
  checkLengths(truth, predicted, 'documents');
  return tally(beta, (count) =>
    truth.forEach((tags, document) => {
      const guesses = at(predicted, document);
      checkLengths(tags, guesses, `tags of document ${document + 1}`);
      tags.forEach((tag, word) => {
        const guess = at(guesses, word);
        if (tag !== 'O') count(tag.slice(2), tag === guess ? 'truePositives' : 'falseNegatives');
        if (guess !== 'O' && guess !== tag) count(guess.slice(2), 'falsePositives');
      });
    }),
  );
}

/** An entity is right if its type and both its ends are, as in conlleval and seqeval. */
export function entityScores(truth: PerDocument<Stretch>, predicted: PerDocument<Stretch>, beta = 1): TagScores {
  checkLengths(truth, predicted, 'documents');
  const keyOf = ({ type, firstWord, endWord }: Stretch) => `${firstWord} ${endWord} ${type}`;
  return tally(beta, (count) =>
    truth.forEach((entities, document) => {
      const missed = new Map(entities.map((entity) => [keyOf(entity), entity.type]));
      for (const guess of at(predicted, document)) {
        count(guess.type, missed.delete(keyOf(guess)) ? 'truePositives' : 'falsePositives');
      }
      for (const type of missed.values()) count(type, 'falseNegatives');
    }),
  );
}
