/** What a type's name says that it holds. The first that fits counts: EMAIL_ADDRESS is an email, and no address. */
const WORDS_OF_KIND = [
  ['email', /\be?mail\b/],
  ['username', /\b(?:user ?name|handle|login)\b/],
  ['url', /\b(?:url|domain|website|link)\b/],
  ['phone', /phone|\b(?:tel|fax|mobile)\b/],
  ['id', /\b(?:id|ssn|card|iban|licen[cs]e|passport|account|ip|zip|postcode)\b/],
  ['address', /\b(?:address|street)\b/],
  ['organisation', /\b(?:org|organi[sz]ation|corporation|company|group)\b/],
  ['place', /\b(?:loc|location|gpe|city)\b/],
  ['name', /name\b|\b(?:per|person|patient)\b/],
] as const;

export type DetailKind = (typeof WORDS_OF_KIND)[number][0];

export function kindOf(type: string): DetailKind | undefined {
  const words = type.toLowerCase().replace(/[^a-z]+/g, ' ');
  return WORDS_OF_KIND.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Something to hide, in UTF-16 units of its text. */
export interface Detail {
  type: string;
  start: number;
  end: number;
  confidence: number;
  source: 'model' | 'pattern' | 'repeat';
}

export interface Findings {
  text: string;
  details: readonly Detail[];
}

/** One part of a name: "Mary-Jane O'Neil's" has Mary, Jane, O'Neil and s. */
export const NAME_PART = /(?:\p{Lu}['’](?=\p{Lu}))?[\p{L}\p{M}]{1,64}/gu;

/** Equal for spellings that differ only in letter case or in how accents are stored. */
export const foldCase = (text: string) => text.normalize('NFC').toLowerCase();
