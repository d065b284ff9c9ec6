// Ties the phrases' rules to one essay's subject and people.
import { fakerEN } from '@faker-js/faker';
import { at, pick, type Random } from '@medalist/core';
import { type Kind, KINDS, type Owner, TYPES } from '../types.ts';
import { capitalise, expand, oneOf, type Piece, type Rules, textOf } from './grammar.ts';
import { createOffice, createOther, type Person, seeded } from './people.ts';
import { type Decoy, LAYOUT } from './phrases/genres.ts';
import { type Channel, CHANNELS, MENTIONS } from './phrases/mentions.ts';
import { PROSE } from './phrases/prose.ts';

export const ALL_CHANNELS = KINDS.filter((kind) => kind !== 'name');

/** Emails and phones are what people most often pass on for somebody else. */
const OTHERS_CHANNELS: readonly Channel[] = [...ALL_CHANNELS, 'email', 'email', 'email', 'phone', 'phone', 'url'];
const OFFICE_CHANNELS: readonly Channel[] = [
  'email',
  'email',
  'phone',
  'phone',
  'address',
  'address',
  'id',
  'username',
];

const PRONOUNS = {
  own: [{ I: 'I', me: 'me', my: 'my', am: 'am' }],
  other: [
    { I: 'she', me: 'her', my: 'her', am: 'is' },
    { I: 'he', me: 'him', my: 'his', am: 'is' },
    { I: 'they', me: 'them', my: 'their', am: 'are' },
  ],
};

/** A person, and the two details of theirs that a clause may give. */
export interface Speaker {
  person: Person;
  owner: Owner;
  channels: readonly [Channel, Channel];
}

export interface Writer {
  write: (template: string, speaker?: Speaker) => Piece[];
  decoy: (template: Decoy) => Piece[];
}

function speakerRules({ person, owner, channels: [one, two] }: Speaker, random: Random): Rules {
  const detail = (kind: Kind, text = person[kind]) => ({ text, type: TYPES[kind][owner] });
  return {
    ...pick(PRONOUNS[owner], random),
    ...CHANNELS[one],
    name: () => detail('name'),
    first: () => detail('name', person.first),
    last: () => detail('name', person.last),
    handle: () => detail('username'),
    value: () => detail(one),
    value2: () => detail(two),
    noun2: CHANNELS[two].noun,
    reach2: CHANNELS[two].reach,
    label2: CHANNELS[two].label,
    card: '<label>{: |: | - | }<value>{|¶<label2>: <value2>}|<value>{|¶<value2>|, <value2>| • <value2>}',
  };
}

export function capitalised(pieces: readonly Piece[]): Piece[] {
  return pieces.map((piece, index) => (index === 0 && !piece.type ? { text: capitalise(piece.text) } : piece));
}

export function createWriter(subject: Rules, random: Random): Writer {
  const faker = () => seeded(fakerEN, random);
  const between = (min: number, max: number) => String(min + Math.floor(random() * (max - min + 1)));
  const slugOf = (template: string, joint: string) => ({
    text: textOf(write(template)).toLowerCase().replace(/\W+/g, joint),
  });
  function stranger(person: Person, channels: readonly Channel[]): Speaker {
    const one = pick(channels, random);
    const rest = channels.filter((channel) => channel !== one);
    return { person, owner: 'other', channels: [one, pick(rest, random)] };
  }
  const aboutOther = (template: string) => write(template, stranger(createOther(random), OTHERS_CHANNELS));
  const values: Rules = {
    small: () => ({ text: between(2, 28) }),
    year: () => ({ text: between(1995, 2025) }),
    date: () => ({ text: [between(1, 28), between(1, 12), between(2015, 2025)].join(oneOf('/|-|.', random)) }),
    city: () => ({ text: faker().location.city() }),
    country: () => ({ text: faker().location.country() }),
    company: () => ({ text: faker().company.name() }),
    slug: () => slugOf('<goal>|<thing>|<field>', '-'),
    placeSlug: () => slugOf('<place>', ''),
    thingSlug: () => slugOf('<thing>|<field>', ''),
    Tool: () => ({ text: textOf(write('<tool>')).replace(/\S+/g, capitalise) }),
    addressee: () => aboutOther('{Dr.|Mr.|Ms.|Professor} <last>|<name>|<first>'),
    citation: () => aboutOther('{<name>|<last>} (<year>). <Tool>. {<city>: <company>|<site>}'),
  };
  const scopes = [subject, values, PROSE, MENTIONS, LAYOUT];

  function write(template: string, speaker?: Speaker): Piece[] {
    if (!speaker) return expand(template, scopes, random);
    const Self = () => capitalised(write('<self>', speaker));
    return expand(template, [{ Self }, speakerRules(speaker, random), ...scopes], random);
  }

  function decoy(kind: Decoy): Piece[] {
    if (kind === 'source') return write('<source>');
    return kind === 'office'
      ? write('<office>', stranger(createOffice(random), OFFICE_CHANNELS))
      : aboutOther(`<${kind}>`);
  }
  return { write, decoy };
}

/** The author, about to give `channels[index]` and perhaps the one after it. */
export function authorOf(person: Person, channels: readonly Channel[], index: number): Speaker {
  const channel = (place: number) => at(channels, place % channels.length);
  return { person, owner: 'own', channels: [channel(index), channel(index + 1)] };
}
