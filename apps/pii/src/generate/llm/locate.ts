// Finds known values in a text: to label them in what a model wrote, and to replace them in what it is shown.
import { entitiesOf, type TaggedDocument } from '@medalist/data';
import { findPatterns } from '@medalist/workflow';
import { entityText } from '../../rules/entities.ts';
import { isNameType, KINDS, type Owner, TYPES } from '../../types.ts';
import { type Piece, textOf } from '../grammar.ts';
import type { Person } from '../people.ts';

export type Value = Required<Piece>;

/** Without initials and particles, which are common words too. */
const partsOf = (name: string) => name.match(/\p{Lu}[\p{L}\p{M}]{2,}/gu) ?? [];

/** A name also counts by its parts. */
export function valuesOf(person: Person, owner: Owner): Value[] {
  return [
    ...KINDS.map((kind) => ({ text: person[kind], type: TYPES[kind][owner] })),
    ...[person.first, person.last, ...partsOf(person.name)].map((text) => ({ text, type: TYPES.name[owner] })),
  ];
}

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');

/** Cuts the text at each whole occurrence of a value: the longest where several fit, and the first of equal ones. */
export function locate(text: string, values: readonly Value[]): Piece[] {
  if (values.length === 0) return [{ text }];
  const typeOf = new Map(values.toReversed().map((value) => [value.text, value.type]));
  const options = [...typeOf.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(${options.join('|')})(?![\\p{L}\\p{N}_])`, 'u');
  return text
    .split(pattern)
    .map((part, index) => (index % 2 === 1 ? { text: part, type: typeOf.get(part) } : { text: part }));
}

/** Parts of one person's name that follow each other, as where a middle name is left out, are one name. */
export function joinNames(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const [name, gap] = [joined.at(-2), joined.at(-1)];
    if (isNameType(piece.type) && name && name.type === piece.type && /^[ -]$/.test(gap?.text ?? '')) {
      joined.splice(-2, 2, { ...piece, text: name.text + (gap?.text ?? '') + piece.text });
    } else joined.push(piece);
  }
  return joined;
}

/** Details that no given value accounts for. Nobody knows whose they are, so they cannot be labelled. */
export function strayDetails(pieces: readonly Piece[]): string[] {
  const text = textOf(pieces);
  const known = pieces.map((piece) => (piece.type ? '\0'.repeat(piece.text.length) : piece.text)).join('');
  return findPatterns(text, ['email', 'phone', 'id'])
    .filter(({ start, end }) => /[\p{L}\p{N}]/u.test(known.slice(start, end)))
    .map(({ start, end }) => text.slice(start, end));
}

export interface Cast {
  author: Person;
  other: Person;
}

/**
 * `text`, which is some or all of the essay's, with the cast's details in place of those labelled anywhere in the essay
 * and of those that patterns find. The real ones never reach the server, and what it copies gets a label.
 */
export function recast(text: string, essay: TaggedDocument, { author, other }: Cast): string {
  const standIns = new Map(
    [...valuesOf(author, 'own'), ...valuesOf(other, 'other')].toReversed().map((value) => [value.type, value.text]),
  );
  const labelled = entitiesOf(essay.tags ?? []).map((entity) => ({
    type: entity.type,
    text: entityText(essay, entity),
  }));
  const nameParts = labelled
    .filter(({ type }) => type === TYPES.name.own)
    .flatMap(({ type, text: name }) => (name.match(/\p{L}{3,}/gu) ?? []).map((part) => ({ type, text: part })));
  const withPatterns = (prose: string) =>
    locate(
      prose,
      findPatterns(prose).map(({ kind, start, end }) => ({ type: TYPES[kind].other, text: prose.slice(start, end) })),
    );
  return locate(text, [...labelled, ...nameParts])
    .flatMap((piece) => (piece.type ? [piece] : withPatterns(piece.text)))
    .map((piece) => (piece.type ? (standIns.get(piece.type) ?? '') : piece.text))
    .join('');
}
