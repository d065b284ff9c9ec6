import { documentOf, type Entity, wordsOf } from '@medalist/data';
import type { Prediction, TagRule } from '@medalist/workflow';
import type { Config } from '../settings.ts';
import { isNameType, TYPES } from '../types.ts';
import { entityText, findPhrases, longestFirst, withoutWords, wordsIn } from './entities.ts';

export const isName = ({ type }: Entity): boolean => type === TYPES.name.own;

const TITLE = /^(?:mrs?|ms|miss|dr|prof|professor|by)\.?$/i;
const MIN_SPREAD_CHARACTERS = 2;

function dropNameWords({ document, entities }: Prediction, isDropped: (text: string, word: number) => boolean) {
  const textOf = (word: number) => entityText(document, { firstWord: word, endWord: word + 1 });
  return entities.flatMap((entity) =>
    isName(entity) ? withoutWords(entity, (word) => isDropped(textOf(word), word)) : [entity],
  );
}

const lowerWords = (words: readonly string[]) => words.map((word) => word.toLowerCase());

function dropInstructors(prediction: Prediction, { instructors }: Pick<Config, 'instructors'>): readonly Entity[] {
  if (!prediction.entities.some(isName)) return prediction.entities;
  const phrases = instructors.map((name) => ({ words: lowerWords(wordsOf(documentOf(name))) }));
  const taught = new Set(findPhrases(lowerWords(wordsOf(prediction.document)), phrases).flatMap(wordsIn));
  return dropNameWords(prediction, (_, word) => taught.has(word));
}

/** Scripts without case pass, and so does a name in an essay that has no capital at all. */
function dropUncapitalised({ document, entities }: Prediction): readonly Entity[] {
  if (!/\p{Lu}/u.test(document.text)) return entities;
  return entities.filter((entity) => !isName(entity) || /[\p{Lu}\p{Lo}]/u.test(entityText(document, entity)));
}

function spreadNames({ document, entities }: Prediction): readonly Entity[] {
  const isNameOfAnyone = ({ type }: Entity) => isNameType(type);
  const names = entities.filter(isNameOfAnyone);
  if (names.length === 0) return entities;
  const words = wordsOf(document);
  const phrases = names
    .filter((entity) => entityText(document, entity).length >= MIN_SPREAD_CHARACTERS)
    .map((entity) => ({ entity, words: words.slice(entity.firstWord, entity.endWord) }));
  const repeats = findPhrases(words, phrases).map(({ phrase, ...place }) => ({ ...phrase.entity, ...place }));
  return [...entities.filter((entity) => !isNameOfAnyone(entity)), ...longestFirst([...names, ...repeats])];
}

export const nameRules: readonly TagRule<Pick<Config, 'instructors'>>[] = [
  { name: 'name-digits', apply: (prediction) => dropNameWords(prediction, (text) => /[\d_]/.test(text)) },
  { name: 'name-titles', apply: (prediction) => dropNameWords(prediction, (text) => TITLE.test(text)) },
  { name: 'name-case', apply: dropUncapitalised },
  { name: 'spread-names', withUnscored: true, apply: spreadNames },
  { name: 'instructors', apply: dropInstructors },
];
