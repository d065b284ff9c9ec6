// What careless typing and copying out of a PDF do to a text.
import type { Random } from '@medalist/core';
import { isNameType } from '../types.ts';
import type { Piece } from './grammar.ts';

interface Habit {
  /** The share of essays that have it. */
  chance: number;
  prose(text: string, random: Random): string;
  name?(text: string): string;
}

const sometimes = (pattern: RegExp, replacement: string, chance: number) => (text: string, random: Random) =>
  text.replace(pattern, (found) => (random() < chance ? found.replace(pattern, replacement) : found));

const HABITS: readonly Habit[] = [
  { chance: 0.05, prose: (text) => text.toLowerCase(), name: (text) => text.toLowerCase() },
  { chance: 0.04, prose: (text) => text, name: (text) => text.toUpperCase() },
  { chance: 0.1, prose: sometimes(/ /g, '  ', 0.07) },
  { chance: 0.06, prose: sometimes(/ /g, '\n\n', 0.07) },
  { chance: 0.02, prose: sometimes(/ /g, '\u00a0', 0.8) },
  { chance: 0.06, prose: sometimes(/([,:]) /g, '$1', 0.4) },
  { chance: 0.06, prose: sometimes(/([,:?])/g, ' $1', 0.4) },
  { chance: 0.1, prose: sometimes(/'/g, '’', 1) },
  { chance: 0.08, prose: sometimes(/([a-z])([a-z])(?=[a-z] )/g, '$2$1', 0.04) },
];

/** Joins neighbouring prose, and makes "a" agree with the word that was drawn after it. */
function tidied(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last && !last.type && !piece.type) last.text += piece.text;
    else joined.push({ ...piece });
  }
  return joined.map((piece) =>
    piece.type ? piece : { text: piece.text.replace(/(?<=^|\s)(a) (?=[aeio]|u[^nst]|und)/gi, '$1n ') },
  );
}

export function withHabits(pieces: readonly Piece[], random: Random): Piece[] {
  const habits = HABITS.filter(({ chance }) => random() < chance);
  return tidied(pieces).map(({ text, type }) => {
    if (!type) return { text: habits.reduce((changed, habit) => habit.prose(changed, random), text) };
    if (!isNameType(type)) return { text, type };
    return { text: habits.reduce((changed, habit) => habit.name?.(changed) ?? changed, text), type };
  });
}
