import { at } from '@medalist/core';
import type { Entity, TaggedDocument } from '@medalist/data';

export type Stretch = Pick<Entity, 'firstWord' | 'endWord'>;

export function entityText({ text, starts, ends }: TaggedDocument, { firstWord, endWord }: Stretch): string {
  return text.slice(at(starts, firstWord), at(ends, endWord - 1));
}

export const wordsIn = ({ firstWord, endWord }: Stretch): number[] =>
  Array.from({ length: endWord - firstWord }, (_, offset) => firstWord + offset);

/** What is left of an entity without some of its words: none, one or several entities. */
export function withoutWords(entity: Entity, isDropped: (word: number) => boolean): Entity[] {
  const parts: Entity[] = [];
  for (const word of wordsIn(entity).filter((own) => !isDropped(own))) {
    const last = parts.at(-1);
    if (last?.endWord === word) last.endWord++;
    else parts.push({ ...entity, firstWord: word, endWord: word + 1 });
  }
  return parts;
}

/** Every place where the words of a phrase follow each other. */
export function findPhrases<Phrase extends { words: readonly string[] }>(
  words: readonly string[],
  phrases: readonly Phrase[],
): (Stretch & { phrase: Phrase })[] {
  const byWords = new Map(phrases.map((phrase) => [JSON.stringify(phrase.words), phrase]));
  const lengthsAfter = new Map<string, Set<number>>();
  for (const { words: own } of phrases) {
    lengthsAfter.set(at(own, 0), (lengthsAfter.get(at(own, 0)) ?? new Set<number>()).add(own.length));
  }
  return words.flatMap((word, firstWord) =>
    [...(lengthsAfter.get(word) ?? [])].flatMap((length) => {
      const phrase = byWords.get(JSON.stringify(words.slice(firstWord, firstWord + length)));
      return phrase?.words.length === length ? [{ phrase, firstWord, endWord: firstWord + length }] : [];
    }),
  );
}

const SENTENCE_END = /^[.!?]+$|\n\s*\n/;
const MAX_SENTENCE_REACH = 25;

/** The sentence around some words, as far as `MAX_SENTENCE_REACH` words to either side. It cuts no labelled entity. */
export function sentenceAround(document: TaggedDocument, stretch: Stretch): Stretch {
  const isEnd = (word: number) => SENTENCE_END.test(entityText(document, { firstWord: word, endWord: word + 1 }));
  let { firstWord, endWord } = stretch;
  while (firstWord > Math.max(0, stretch.firstWord - MAX_SENTENCE_REACH) && !isEnd(firstWord - 1)) firstWord--;
  while (endWord < Math.min(document.starts.length, stretch.endWord + MAX_SENTENCE_REACH) && !isEnd(endWord - 1))
    endWord++;
  const isWithinEntity = (word: number) => document.tags?.[word]?.startsWith('I-');
  while (isWithinEntity(firstWord)) firstWord--;
  while (isWithinEntity(endWord)) endWord++;
  return { firstWord, endWord };
}

/** Of two entities that overlap, a rule's earlier one keeps the words. This lets a whole one replace a part of it. */
export const longestFirst = (entities: readonly Entity[]): Entity[] =>
  entities.toSorted((a, b) => b.endWord - b.firstWord - (a.endWord - a.firstWord));
