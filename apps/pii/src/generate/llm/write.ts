// Essays and paraphrases by a language model.
import { createRandom, deriveSeed, pick, type Random, shuffled } from '@medalist/core';
import type { Entity, TaggedDocument } from '@medalist/data';
import type { LabelledEssay } from '../../essays.ts';
import { entityText, sentenceAround } from '../../rules/entities.ts';
import { type Kind, SCORED_TYPES } from '../../types.ts';
import { toEssay } from '../essay.ts';
import { oneOf, type Piece, textOf } from '../grammar.ts';
import { createAuthor, createOther, type Person } from '../people.ts';
import { ALL_CHANNELS } from '../scopes.ts';
import { type EssayOptions, templateEssay } from '../templates.ts';
import type { Chat } from './chat.ts';
import { type Cast, joinNames, locate, recast, strayDetails, valuesOf } from './locate.ts';

export interface Commission extends EssayOptions {
  chat: Chat;
  /** With none, the model is shown a template essay. */
  examples: readonly TaggedDocument[];
}

/** Null where the model wrote nothing usable. */
export type Written = LabelledEssay | null;

export const TRIES = 3;
const PERSONA_TOKENS = 120;
const TOKENS_PER_WORD = 2.5;
const MAX_EXAMPLE_WORDS = 600;
const TOPIC_WORDS = 50;

const NOUNS: Record<Kind, string> = {
  name: 'name',
  email: 'email address',
  username: 'username',
  id: 'ID number',
  phone: 'phone number',
  url: 'personal web site',
  address: 'street address',
};

const OTHER_ROLES = 'my instructor|an author whom I cite|a colleague|a fictional character whom I made up|an adviser';

const firstWords = (text: string, count: number) => text.split(/(?<=\s)(?=\S)/, count).join('');
const listed = (person: Person, kinds: readonly Kind[]) =>
  kinds.map((kind) => `- ${NOUNS[kind]}: ${person[kind]}`).join('\n');
const someDetails = (most: number, random: Random): Kind[] => [
  'name',
  ...shuffled(ALL_CHANNELS, random).slice(0, Math.floor(random() * (most + 1))),
];

function createCast(random: Random): Cast {
  const author = createAuthor(random);
  for (;;) {
    const other = createOther(random);
    // A shared first name or surname could not be labelled.
    if (![other.first, other.last].some((part) => part === author.first || part === author.last))
      return { author, other };
  }
}

/** Asks until a reply can be labelled in full, and `isWanted`. */
async function askForLabelled(
  ask: (attempt: number) => Promise<string>,
  { author, other }: Cast,
  isWanted: (pieces: readonly Piece[]) => boolean,
): Promise<Piece[] | null> {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const text = (await ask(attempt)).replace(/^\s*<think>[^]*?(?:<\/think>|$)/, '').trim();
    const pieces = joinNames(locate(text, [...valuesOf(author, 'own'), ...valuesOf(other, 'other')]));
    if (text !== '' && isWanted(pieces)) return pieces;
  }
  return null;
}

export async function llmEssay(number: number, commission: Commission): Promise<Written> {
  const { chat, examples, seed, words, cleanShare } = commission;
  const random = createRandom(seed, 'llm essay', number);
  const cast = createCast(random);
  const source = examples.length > 0 ? pick(examples, random) : toEssay(templateEssay(number, commission), number);
  const example = firstWords(recast(source.text, source, cast), MAX_EXAMPLE_WORDS);
  const isClean = random() < cleanShare;
  const seedOf = (step: string | number) => deriveSeed(seed, number, step) % 2 ** 31;

  const persona = await chat({
    prompt:
      `A text begins: "${firstWords(example, TOPIC_WORDS)}"\n\nInvent a person called ${cast.author.name} who could ` +
      'write on the same topic. Describe their age, work, background and way of writing in three sentences.',
    maxTokens: PERSONA_TOKENS,
    seed: seedOf('persona'),
  });
  const prompt = [
    `Here is an example essay:\n"""\n${example}\n"""`,
    `You are this person:\n${persona.trim()}`,
    `Write a new essay of about ${words} words on the example's topic, in the first person.`,
    isClean
      ? 'Do not give your name or any other detail of your own.'
      : `Work in each of your own details, spelt exactly like this:\n${listed(cast.author, someDetails(4, random))}`,
    `Also mention this person, who is ${oneOf(OTHER_ROLES, random)}:\n${listed(cast.other, someDetails(2, random))}`,
    'Use no other names, addresses or numbers of people, and no placeholders. Reply with the essay alone.',
  ].join('\n\n');
  const pieces = await askForLabelled(
    (attempt) => chat({ prompt, maxTokens: Math.ceil(words * TOKENS_PER_WORD), seed: seedOf(attempt) }),
    cast,
    (found) =>
      strayDetails(found).length === 0 && (isClean || found.some(({ type }) => SCORED_TYPES.includes(type ?? ''))),
  );
  return pieces && toEssay(pieces, number);
}

export interface FalsePositive {
  essay: TaggedDocument;
  entity: Entity;
}

/** Its sentence in other words. The phrase itself stays, as something that is not the author's. */
export async function paraphrase(
  number: number,
  { essay, entity }: FalsePositive,
  { chat, seed }: Pick<Commission, 'chat' | 'seed'>,
): Promise<Written> {
  const cast = createCast(createRandom(seed, 'paraphrase', number));
  const phrase = recast(entityText(essay, entity), essay, cast);
  const sentence = recast(entityText(essay, sentenceAround(essay, entity)), essay, cast);
  const prompt =
    `Rewrite this passage in other words. Keep its meaning, and keep "${phrase}" exactly as it is. ` +
    `Reply with the new passage alone.\n\n${sentence}`;
  const pieces = await askForLabelled(
    (attempt) => chat({ prompt, maxTokens: 200, seed: deriveSeed(seed, number, attempt) % 2 ** 31 }),
    cast,
    (found) => textOf(found).includes(phrase) && strayDetails(found).length === 0,
  );
  // The phrase may be somebody else's detail or none, so the essay must not claim that all its decoys are labelled.
  return pieces && { ...toEssay(pieces, number), labelsUnscored: false };
}
