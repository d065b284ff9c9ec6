import { createRandom, pick, type Random, shuffled } from '@medalist/core';
import type { LabelledEssay } from '../essays.ts';
import { FIRST_DOCUMENT, toEssay } from './essay.ts';
import { oneOf, type Piece, textOf } from './grammar.ts';
import { withHabits } from './habits.ts';
import { createAuthor } from './people.ts';
import { type Genre, GENRES } from './phrases/genres.ts';
import { SUBJECTS } from './phrases/subjects.ts';
import { ALL_CHANNELS, authorOf, capitalised, createWriter, type Writer } from './scopes.ts';

export interface EssayOptions {
  seed: number;
  /** The usual length. Details come first, and plain prose fills what they leave, so a short essay is a dense one. */
  words: number;
  /** The share of essays without any detail of their author's. */
  cleanShare: number;
}

const GENRE_DRAWS = Object.values(GENRES).flatMap((genre) => Array<Genre>(genre.weight).fill(genre));
const MIN_PLAIN_CLAUSES = 2;

const countWords = (pieces: readonly Piece[]) => textOf(pieces).split(/\s+/).length;

/** The head, the foot and the clauses in which an author gives their details. */
function ownParts(genre: Genre, { write }: Writer, random: Random) {
  const person = createAuthor(random);
  const channels = shuffled(ALL_CHANNELS, random);
  const given = channels
    .map((_, index) => authorOf(person, channels, index))
    .filter(() => random() < genre.detailChance);
  const author = authorOf(person, channels, channels.length - 1);
  const clauses = given.map((speaker) => write('<detail>|<detail>|<detail>|<aside>', speaker));
  const isSigned = random() < 0.75;
  if (!isSigned || random() < 0.15) clauses.push(write('<self>', author));
  const { head, foot } = isSigned ? genre.signed : genre.unsigned;
  return { head: write(head, author), foot: write(foot, author), clauses };
}

/** Makes sentences and paragraphs of the clauses. Some share a sentence, so that a detail may stand anywhere in one. */
function joinClauses(clauses: readonly Piece[][], { write }: Writer, random: Random): Piece[] {
  let startsSentence = true;
  return clauses.flatMap((clause, index) => {
    const isLast = index === clauses.length - 1;
    const opened = startsSentence && random() < 0.2 ? [...write('<link>'), { text: ' ' }, ...clause] : clause;
    const pieces = startsSentence ? capitalised(opened) : opened;
    const isClosed = /[?"]$/.test(textOf(clause));
    startsSentence = isLast || isClosed || random() < 0.75;
    if (!startsSentence)
      return [...pieces, { text: `${oneOf(', and|, and|, but|, so|;| and|,| -|, although', random)} ` }];
    const gap = isLast ? '' : random() < 0.15 ? oneOf('¶¶|¶¶| ¶¶|¶', random) : ' ';
    return [...pieces, { text: (isClosed ? '' : '.') + gap }];
  });
}

/** One essay. It depends on `index` and the options alone, so a longer file starts with a shorter one's essays. */
export function templateEssay(index: number, { seed, words, cleanShare }: EssayOptions): Piece[] {
  const random = createRandom(seed, 'essay', index);
  const genre = pick(GENRE_DRAWS, random);
  const writer = createWriter(pick(SUBJECTS, random), random);
  const { head, foot, clauses } =
    random() < cleanShare
      ? { head: writer.write(genre.unsigned.head), foot: writer.write(genre.unsigned.foot), clauses: [] }
      : ownParts(genre, writer, random);
  for (let left = pick([0, 1, 2, 3, 3, 4], random); left > 0; left--)
    clauses.push(writer.decoy(pick(genre.decoys, random)));

  let missing = words * (0.5 + random()) - countWords([head, ...clauses, foot].flat());
  for (let plain = 0; plain < MIN_PLAIN_CLAUSES || missing > 0; plain++) {
    const clause = writer.write(genre.body);
    clauses.push(clause);
    missing -= countWords(clause);
  }
  const body = joinClauses(shuffled(clauses, random), writer, random);
  return withHabits([...capitalised(head), ...body, ...foot], random);
}

export function* templateEssays(options: EssayOptions & { count: number; first?: number }): Generator<LabelledEssay> {
  const { count, first = FIRST_DOCUMENT } = options;
  for (let number = first; number < first + count; number++) yield toEssay(templateEssay(number, options), number);
}
