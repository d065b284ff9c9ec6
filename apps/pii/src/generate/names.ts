import type { Faker } from '@faker-js/faker';
import type { Random } from '@medalist/core';
import { capitalise, oneOf } from './grammar.ts';

export interface Name {
  first: string;
  last: string;
  full: string;
}

/** The names that writers and language models reach for when they speak of somebody else. */
const COMMON_FIRST = `James|John|Michael|David|Robert|Daniel|Mark|Tom|Chris|Alex|Sam|Ryan|Kevin|Ben|Jack|Ethan|Liam|Noah|Peter|Paul
  Sarah|Emily|Emma|Jane|Olivia|Rachel|Laura|Anna|Maria|Lisa|Karen|Sophia|Ava|Julia|Jessica|Maya|Amy|Kate|Susan|Hannah`;
const COMMON_LAST = `Smith|Johnson|Brown|Jones|Miller|Davis|Wilson|Taylor|Thomas|Martin|Jackson|Thompson|White|Harris|Clark|Lewis
  Lee|Chen|Kim|Patel|Singh|Wong|Nguyen|Garcia|Rodriguez|Martinez|Walker|Hall|Green|Adams|Baker|Parker|Reed|Doe|Williams`;

// Faker has these languages only in their own scripts, and essays in English spell them in Latin letters.
const ROMANISED: readonly (readonly [first: string, last: string])[] = [
  ['{Ji|Min|Seo|Hyun|Eun|Sung|Do|Ha}{-| |}{woo|jin|yeon|ho|mi|joon}', 'Choi|Jung|Kang|Yoon|Han|Lim|Shin|Kwon|Kim|Lee'],
  ['{Xiao|Wei|Jia|Zhi|Mei|Hao|Qing|Shu}{ming|ling|hua|wen|jun||}', 'Zhang|Liu|Huang|Zhao|Wu|Zhou|Xu|Guo|Lin|Chen|He'],
  ['{Haru|Yu|Aki|Taka|Nao|Masa|Tomo}{ki|to|ko|mi|shi|hiro}', '{Yama|Mori|Fuji|Ishi|Naka|Kita}{moto|da|mura|saki|no}'],
  [
    'Ahmed|Fatima|Youssef|Layla|Omar|Nour|Reza|Shirin|Tariq|Zainab|Mohamed|Amira|Hamza|Salma',
    '{Al-|El |Abu |||}{Haddad|Mansour|Rahman|Farouk|Karimi|Hosseini|Saleh|Qureshi|Nasser|Aziz}',
  ],
  [
    'Dmitri|Oksana|Sergei|Yelena|Bohdan|Nino|Aram|Timur|Aigerim|Stavros|Eleni|Milos|Rasa',
    '{Vol|Kuz|Mar|Bel|Tar|Gor|Pet|Sid}{an|en|ar|os|}{ov|ova|enko|yan|adze|ashvili|akis|opoulos|ic|aitis|bayev}',
  ],
];

const SYLLABLE = '{b|ch|d|f|g|h|j|k|kh|l|m|n|p|ph|r|s|sh|t|th|v|w|y|z}{a|a|e|i|o|u|ai|ou}{|||n|r|l|m|k|t}';

/** A word of no language: no list holds every name, so the model must also find one by where it stands. */
export const inventedWord = (random: Random): string =>
  oneOf(`${SYLLABLE}{${SYLLABLE}|${SYLLABLE}${SYLLABLE}}`, random);

export function commonName(random: Random): Name {
  const [first, last] = [oneOf(COMMON_FIRST, random), oneOf(COMMON_LAST, random)];
  return { first, last, full: `${first} ${last}` };
}

export function variedName(faker: Faker, random: Random): Name {
  const source = random();
  if (source < 0.05) return commonName(random);
  if (source < 0.17) {
    const [firsts, lasts] = faker.helpers.arrayElement(ROMANISED);
    const [first, last] = [oneOf(firsts, random), oneOf(lasts, random)];
    return { first, last, full: random() < 0.4 ? `${last} ${first}` : `${first} ${last}` };
  }
  const invented = () => capitalise(inventedWord(random));
  const [first, last] = source < 0.27 ? [invented(), invented()] : [faker.person.firstName(), faker.person.lastName()];
  const full = faker.helpers.weightedArrayElement([
    { weight: 40, value: () => `${first} ${last}` },
    { weight: 3, value: () => `${first} ${faker.person.firstName()} ${last}` },
    { weight: 3, value: () => `${first} ${last}${oneOf(' |-', random)}${faker.person.lastName()}` },
    { weight: 2, value: () => `${first} ${faker.string.alpha({ casing: 'upper' })}. ${last}` },
    { weight: 1, value: () => `${first} ${faker.person.firstName()} ${faker.person.lastName()} ${last}` },
    { weight: 1, value: () => `${last} ${first}` },
    { weight: 2, value: () => first },
  ]);
  return { first, last, full: full() };
}
