import { at, MedalistError } from '@medalist/core';
import { documentOf, type Entity, quote, type TaggedDocument } from '@medalist/data';
import { didYouMean } from '../cli/nearest.ts';
import type { Tagger } from '../tag/tagger.ts';
import type { Detail, Findings } from './kinds.ts';
import { findPatterns, mergeOverlaps, PATTERN_KINDS } from './patterns.ts';
import { createRepeatFinder } from './repeats.ts';

/** Low, because a detail that is missed costs more than a word that is hidden for nothing. */
export const REDACT_THRESHOLD = 0.1;

export interface RedactOptions {
  /** Only what the run is scored on, as it would predict it: no unscored types and no patterns. */
  scored: boolean;
  /** Empty for all. A pattern's type is its kind in capitals. */
  types: readonly string[];
  threshold: number | undefined;
}

type Finder = Pick<Tagger, 'types' | 'unscoredTypes' | 'tag'>;

function checkTypes(tagger: Finder, { scored, types }: RedactOptions): void {
  const more = scored ? [] : [...tagger.unscoredTypes, ...PATTERN_KINDS.map((kind) => kind.toUpperCase())];
  const known = [...new Set([...tagger.types, ...more])];
  const unknown = types.find((type) => !known.includes(type));
  if (unknown === undefined) return;
  throw new MedalistError(
    'config',
    `There is no type ${quote(unknown)}. ${didYouMean(unknown, known)} The types are ${known.join(', ')}.`,
  );
}

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const SPACE_OR_EMOJI = /^[\s\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d]|^\ufe0f/u;

/** White space and emoji at an entity's ends stay in the text. A model reads an emoji as an unknown word, like a rare name. */
function detailsOf({ text, starts, ends }: TaggedDocument, entities: readonly Entity[]): Detail[] {
  return entities.flatMap(({ type, firstWord, endWord, confidence = 1 }) => {
    const from = at(starts, firstWord);
    const characters = Array.from(text.slice(from, at(ends, endWord - 1)));
    if (!characters.some((character) => LETTER_OR_DIGIT.test(character))) return [];
    const counts = (character: string) => !SPACE_OR_EMOJI.test(character);
    const offsetOf = (index: number) => from + characters.slice(0, index).join('').length;
    const [start, end] = [offsetOf(characters.findIndex(counts)), offsetOf(characters.findLastIndex(counts) + 1)];
    return [{ type, start, end, confidence, source: 'model' as const }];
  });
}

function patternDetails(text: string): Detail[] {
  return findPatterns(text).map(({ kind, start, end }) => {
    return { type: kind.toUpperCase(), start, end, confidence: 1, source: 'pattern' };
  });
}

/** Each text's details, in order and apart. What is found in one text is sought in all of them. */
export async function findDetails(
  texts: readonly string[],
  tagger: Finder,
  options: RedactOptions,
): Promise<Findings[]> {
  checkTypes(tagger, options);
  const { scored, types, threshold = scored ? undefined : REDACT_THRESHOLD } = options;
  const isWanted = ({ type }: Detail) => types.length === 0 || types.includes(type);
  const documents = texts.map((text, index) => documentOf(text, { id: String(index) }));
  const entities = await tagger.tag(documents, {
    withUnscored: !scored,
    ...(threshold === undefined ? {} : { threshold }),
  });
  const found = documents.map((document, index) => ({
    text: document.text,
    details: detailsOf(document, at(entities, index)).filter(isWanted),
  }));
  const findRepeats = createRepeatFinder(found);
  return found.map(({ text, details }, index) => {
    const patterns = scored ? [] : patternDetails(text).filter(isWanted);
    return { text, details: mergeOverlaps([...details, ...patterns, ...findRepeats(at(documents, index))]) };
  });
}
