// Invented values in place of real ones. They are drawn in order of first appearance and never computed from the
// original, since a hash of a name is undone by trying a list of names.
import type { Faker } from '@faker-js/faker';
import { type DetailKind, type Findings, foldCase, kindOf, NAME_PART } from './kinds.ts';

export type Replacer = (value: string, type: string) => string;

export const mask: Replacer = (_, type) => `[${type}]`;

const SYMBOL = /[\p{L}\p{N}]\p{M}*/gu;
const NAME_PIECE = new RegExp(`${NAME_PART.source}|\\p{N}+`, 'gu');
const MAX_DRAWS = 100;
/** When a list of names runs out, later draws join several. */
const DRAWS_PER_LENGTH = 10;

const INVENTORS: Record<Exclude<DetailKind, 'name' | 'phone' | 'id'>, (faker: Faker) => string> = {
  email: ({ internet }) => internet.exampleEmail().toLowerCase(),
  username: ({ internet }) => internet.username().toLowerCase(),
  url: ({ string }) => `https://example.com/${string.alphanumeric({ length: 8, casing: 'lower' })}`,
  address: ({ location }) => location.streetAddress(),
  organisation: ({ company }) => company.name(),
  place: ({ location }) => location.city(),
};

function inCaseOf(original: string, text: string): string {
  if (!/\p{Ll}/u.test(original)) return /\p{Lu}/u.test(original) ? text.toUpperCase() : text;
  return /\p{Lu}/u.test(original) ? text : text.toLowerCase();
}

const symbolsOf = (value: string) => (value.match(SYMBOL) ?? []).join('');

/** All that no surrogate may be, and the parts of names that none may contain. */
function listOriginals(found: readonly Findings[]) {
  const [taken, names] = [new Set<string>(), new Set<string>()];
  for (const { text, details } of found) {
    for (const { type, start, end } of details) {
      const value = foldCase(text.slice(start, end));
      taken.add(value).add(symbolsOf(value));
      if (kindOf(type) === 'name')
        for (const part of value.match(NAME_PART) ?? []) if (part.length > 1) names.add(part);
    }
  }
  return { taken, names };
}

/** A value keeps its surrogate across all of `found`. A type that nothing can be invented for is masked. */
export async function createSurrogates(found: readonly Findings[], seed: number): Promise<Replacer> {
  // Loaded here, because no other command needs its word lists.
  const { Faker, base, en } = await import('@faker-js/faker');
  const faker = new Faker({ locale: [en, base] });
  faker.seed(seed);
  const { taken, names } = listOriginals(found);
  const chosen = new Map<string, string>();

  function surrogateOf(original: string, draw: () => string): string | undefined {
    const key = foldCase(original);
    for (let attempt = 0; attempt < MAX_DRAWS && !chosen.has(key); attempt++) {
      const drawn = Array.from({ length: 1 + Math.floor(attempt / DRAWS_PER_LENGTH) }, draw).join('');
      const folded = foldCase(drawn);
      if (folded === key || taken.has(folded) || folded.match(NAME_PART)?.some((part) => names.has(part))) continue;
      taken.add(folded);
      chosen.set(key, drawn);
    }
    return chosen.get(key);
  }

  /** Keeps the layout, so that one number written in two ways is still one number. */
  function scramble(value: string): string | undefined {
    const symbols = symbolsOf(value);
    const drawLike = (symbol: string) => (/\p{N}/u.test(symbol) ? faker.string.numeric() : faker.string.alpha());
    const drawn = symbols === '' ? undefined : surrogateOf(symbols, () => symbols.replace(SYMBOL, drawLike));
    if (drawn === undefined) return undefined;
    let used = 0;
    return value.replace(SYMBOL, (symbol) => inCaseOf(symbol, drawn.charAt(used++))) + drawn.slice(used);
  }

  /** Part by part, so that "Ada" and "Ms Lovelace" still match "Ada Lovelace". */
  function rename(value: string, type: string): string {
    return value.replace(NAME_PIECE, (part, offset: number) => {
      const draw = () => (offset === 0 ? faker.person.firstName() : faker.person.lastName());
      const drawn = /^(?:\p{N}+|\p{Lu})$/u.test(part) ? scramble(part) : surrogateOf(part, draw);
      return drawn === undefined ? mask(part, type) : inCaseOf(part, drawn);
    });
  }

  function invent(value: string, type: string): string | undefined {
    const kind = kindOf(type);
    if (kind === undefined || symbolsOf(value) === '') return undefined;
    if (kind === 'name') return rename(value, type);
    return kind === 'phone' || kind === 'id' ? scramble(value) : surrogateOf(value, () => INVENTORS[kind](faker));
  }

  // The model may give one value two types, which must not give it two surrogates.
  const byValue = new Map<string, string>();
  return (value, type) => {
    const surrogate = byValue.get(value) ?? invent(value, type) ?? mask(value, type);
    byValue.set(value, surrogate);
    return surrogate;
  };
}

export function replaceDetails({ text, details }: Findings, replace: Replacer): string {
  const pieces = details.map(
    ({ type, start, end }, index) =>
      text.slice(details[index - 1]?.end ?? 0, start) + replace(text.slice(start, end), type),
  );
  return pieces.join('') + text.slice(details.at(-1)?.end ?? 0);
}
