import { at } from '@medalist/core';
import type { Entity, TaggedDocument } from '@medalist/data';
import { findPatterns, type PatternKind, type Prediction, probabilityOf, type TagRule } from '@medalist/workflow';
import { TYPES } from '../types.ts';
import { entityText, longestFirst, type Stretch, wordsIn } from './entities.ts';

const [PHONE, ID] = [TYPES.phone.own, TYPES.id.own];
const MAX_ADDRESS_GAP = 2;

function keepOnly(type: string, isValid: (text: string) => boolean) {
  return ({ document, entities }: Prediction) =>
    entities.filter((entity) => entity.type !== type || isValid(entityText(document, entity)));
}

function tellPhonesFromIds({ document, entities }: Prediction): Entity[] {
  return entities.map((entity) => {
    if (entity.type !== PHONE && entity.type !== ID) return entity;
    const text = entityText(document, entity);
    if (/^(?:\d{9,}|\d{3}-\d{2}-\d{4})$/.test(text)) return { ...entity, type: ID };
    return /^\d{3}-\d{3}-\d{4}$/.test(text) ? { ...entity, type: PHONE } : entity;
  });
}

function fillAddressGaps({ entities }: Prediction): Entity[] {
  const addresses: readonly string[] = Object.values(TYPES.address);
  const joined: Entity[] = [];
  for (const entity of entities) {
    const last = joined.at(-1);
    const continues = last?.type === entity.type && entity.firstWord - last.endWord <= MAX_ADDRESS_GAP;
    if (continues && addresses.includes(entity.type)) last.endWord = entity.endWord;
    else joined.push({ ...entity });
  }
  return joined;
}

function wordsMatching({ text, starts, ends }: TaggedDocument, kind: PatternKind): Stretch[] {
  let endWord = 0;
  return findPatterns(text, [kind]).flatMap(({ start, end }) => {
    let firstWord = endWord;
    while (firstWord < ends.length && at(ends, firstWord) <= start) firstWord++;
    endWord = firstWord;
    while (endWord < starts.length && at(starts, endWord) < end) endWord++;
    return endWord > firstWord ? [{ firstWord, endWord }] : [];
  });
}

/** Tags what a pattern finds, unless the model gives it another type or another owner. */
function addMatches(kind: 'email' | 'phone') {
  const { own, other } = TYPES[kind];
  // The search for thresholds applies each rule to a document many times.
  const matchesOf = new WeakMap<TaggedDocument, Stretch[]>();
  return ({ document, words, entities }: Prediction): Entity[] => {
    const matches = matchesOf.get(document) ?? wordsMatching(document, kind);
    matchesOf.set(document, matches);
    const taken = new Set(entities.filter(({ type }) => type !== own).flatMap(wordsIn));
    const added = matches.filter((match) => {
      const inside = wordsIn(match);
      const otherOwner = inside.reduce((sum, word) => sum + probabilityOf(words, word, other), 0) / inside.length;
      return otherOwner < 0.5 && !inside.some((word) => taken.has(word));
    });
    return longestFirst([...entities, ...added.map((match) => ({ ...match, type: own }))]);
  };
}

export const valueRules: readonly TagRule<unknown>[] = [
  { name: 'email-pattern', apply: addMatches('email') },
  { name: 'phone-pattern', apply: addMatches('phone') },
  { name: 'phone-or-id', apply: tellPhonesFromIds },
  { name: 'email-at', apply: keepOnly(TYPES.email.own, (text) => text.includes('@')) },
  { name: 'id-length', apply: keepOnly(ID, ({ length }) => length >= 4 && length <= 25) },
  { name: 'url-length', apply: keepOnly(TYPES.url.own, ({ length }) => length >= 10) },
  { name: 'address-gaps', withUnscored: true, apply: fillAddressGaps },
];
