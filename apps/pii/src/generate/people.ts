import { allFakers, type Faker, fakerEN } from '@faker-js/faker';
import { pick, type Random } from '@medalist/core';
import type { Kind } from '../types.ts';
import { LOCALES, OFFICE, PARTS, STOCK, VARIED } from './formats.ts';
import { expand, type Piece, type Rules, textOf } from './grammar.ts';
import { commonName, inventedWord, type Name, variedName } from './names.ts';

export type Person = Record<Kind, string> & Omit<Name, 'full'>;

/** Faker's instances are shared, so each use starts them afresh from the caller's stream. */
export function seeded(faker: Faker, random: Random): Faker {
  faker.seed(Math.floor(random() * 2 ** 32));
  return faker;
}

const CODE_CHARACTERS: Readonly<Record<string, string>> = {
  '#': '0123456789',
  '?': 'ABCDEFGHIJKLMNOPQRSTUVWXYZ',
  '~': 'abcdefghijklmnopqrstuvwxyz',
};
const ANY_CHARACTER = Object.values(CODE_CHARACTERS).join('');

export function fillCode(code: string, random: Random): string {
  // The ? of a URL's query is no placeholder.
  return code.replace(/[#~*]|\?(?!v=)/g, (mark) => {
    const characters = CODE_CHARACTERS[mark] ?? ANY_CHARACTER;
    return characters.charAt(Math.floor(random() * characters.length));
  });
}

/** As in an address on the internet. */
function slug(text: string, random: Random): Piece {
  const letters = text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  return { text: letters.length > 1 ? letters : inventedWord(random) };
}

function createPerson(random: Random, formats: Rules, name?: Name): Person {
  const english = seeded(fakerEN, random);
  const { address, names } = english.helpers.weightedArrayElement<(typeof LOCALES)[number]['value']>(LOCALES);
  const faker = seeded(allFakers[pick(names, random)], random);
  const { first, last, full } = name ?? variedName(faker, random);
  // Many people's handles owe nothing to the name that they sign with.
  const isAlias = !name && random() < 0.5;
  const parts: Rules = {
    address,
    first: () => slug(isAlias ? english.person.firstName() : first, random),
    last: () => slug(isAlias ? english.person.lastName() : last, random),
    initial: () => ({ text: slug(first, random).text.charAt(0) }),
    surname: () => slug((random() < 0.8 ? english : faker).person.lastName(), random),
    word: () => slug(random() < 0.5 ? english.word.noun() : english.word.adjective(), random),
    invented: () => ({ text: inventedWord(random) }),
    localPhone: () => ({ text: faker.phone.number({ style: pick(['human', 'human', 'international'], random) }) }),
    street: () => ({ text: faker.location.streetAddress(random() < 0.4) }),
    city: () => ({ text: faker.location.city() }),
    state: () => ({ text: faker.location.state({ abbreviated: true }) }),
    zip: () => ({ text: faker.location.zipCode().replace(/^(\d{5})-\d{4}$/, '$1') }),
  };
  const draw = (kind: Kind) => fillCode(textOf(expand(`<${kind}>`, [formats, parts, PARTS], random)), random).trim();
  return {
    name: full,
    first,
    last,
    email: draw('email'),
    username: draw('username'),
    id: draw('id'),
    phone: draw('phone'),
    url: draw('url'),
    address: draw('address'),
  };
}

export const createAuthor = (random: Random): Person => createPerson(random, VARIED);

/** The share of decoys whose details look just like an author's, so that only the context tells them apart. */
const LOOKALIKE_SHARE = 0.3;

export function createOther(random: Random): Person {
  return random() < LOOKALIKE_SHARE ? createAuthor(random) : createPerson(random, STOCK, commonName(random));
}

/** An organisation's details. Its name and web site are public, and so no part of them. */
export function createOffice(random: Random): Person {
  return createPerson(random, { ...(random() < LOOKALIKE_SHARE ? VARIED : STOCK), ...OFFICE });
}
