// Boosted trees judge each word of a predicted name by the model's logits for it and for its neighbours.
import { at } from '@medalist/core';
import { boostedTrees } from '@medalist/ensemble';
import { type Prediction, probabilityOf, type TagFilter } from '@medalist/workflow';
import { withoutWords, wordsIn } from '../rules/entities.ts';
import { isName } from '../rules/names.ts';
import { TYPES } from '../types.ts';

const NEIGHBOURS = [-2, -1, 0, 1, 2];
const CLASSES = ['O', TYPES.name.own, TYPES.name.other];
const MIN_PROBABILITY = 1e-6;
/** Where keeping a word and dropping it cost F5 the same: 1 / (1 + 5²). */
const KEEP_FROM = 1 / 26;

interface Candidate {
  prediction: Prediction;
  word: number;
}

function candidatesOf(prediction: Prediction): Candidate[] {
  return prediction.entities
    .filter(isName)
    .flatMap(wordsIn)
    .map((word) => ({ prediction, word }));
}

function logitOf({ document, words }: Prediction, word: number, className: string): number {
  const isInside = word >= 0 && word < document.starts.length;
  const probability = isInside ? probabilityOf(words, word, className) : Number(className === 'O');
  return Math.log((probability + MIN_PROBABILITY) / (1 - probability + MIN_PROBABILITY));
}

function featuresOf(candidates: readonly Candidate[]): Float64Array[] {
  return NEIGHBOURS.flatMap((offset) =>
    CLASSES.map((name) =>
      Float64Array.from(candidates, ({ prediction, word }) => logitOf(prediction, word + offset, name)),
    ),
  );
}

export const logitTrees: TagFilter<unknown> = {
  name: 'logit-trees',
  fit(examples) {
    const rows = examples.flatMap((example) => {
      const named = new Set(example.truth.filter(isName).flatMap(wordsIn));
      return candidatesOf(example).map((candidate) => ({ ...candidate, isRight: named.has(candidate.word) }));
    });
    if (rows.length < boostedTrees.minLabelledRows) return null;
    return boostedTrees.fit(
      featuresOf(rows),
      Float64Array.from(rows, ({ isRight }) => Number(isRight)),
      false,
    );
  },
  load(fitted) {
    const model = boostedTrees.model.parse(fitted);
    return async (prediction) => {
      const candidates = candidatesOf(prediction);
      if (candidates.length === 0) return prediction.entities;
      const chances = await boostedTrees.predict(model, featuresOf(candidates));
      const dropped = new Set(candidates.filter((_, row) => at(chances, row) < KEEP_FROM).map(({ word }) => word));
      return prediction.entities.flatMap((entity) => withoutWords(entity, (word) => dropped.has(word)));
    };
  },
};
