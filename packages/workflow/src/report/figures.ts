// What the findings of every task share.
import type { MatchCounts } from '@medalist/metrics';
import type { Figure } from '@medalist/report';
import { formatCount } from '../cli/format.ts';

export const SHOWN_MISTAKES = 20;
export const SHOWN_SAMPLES = 4;

export const MISTAKES_NOTE =
  'The model was surest of these, and the labels disagree. Check them first for label errors. They quote your data.';

/** Never 0% or 100%, which no model can vouch for. */
export const percent = (share: number) =>
  share > 0.99 ? '>99%' : share < 0.01 ? '<1%' : `${Math.round(100 * share)}%`;

export const noMatches = (): MatchCounts => ({ truePositives: 0, falsePositives: 0, falseNegatives: 0 });

/** Keeps the few of many items that have the highest rank, and of equal ones the earliest. */
export function keepHighest<Item>(count: number) {
  const kept: { rank: number; item: Item }[] = [];
  return {
    offer(rank: number, make: () => Item): void {
      const place = kept.findLastIndex((other) => other.rank >= rank) + 1;
      if (place >= count) return;
      kept.splice(place, 0, { rank, item: make() });
      kept.splice(count);
    },
    items: () => kept.map(({ item }) => item),
  };
}

/** Lengths, without the few so far out that they would squeeze the others into one bar. */
export function lengthFigure(
  title: string,
  lengths: ArrayLike<number>,
  { unit, of }: { unit: string; of: string },
): Figure {
  const sorted = Float64Array.from(lengths).sort();
  const quantile = (share: number) => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  const values = sorted.filter((length, _, { length: count }) => count < 100 || length <= 1.5 * quantile(0.99) + 1);
  const beyond = sorted.length - values.length;
  const note =
    `The median is ${formatCount(quantile(0.5))}, and the longest has ${formatCount(quantile(1))}.` +
    (beyond > 0 ? ` The chart leaves out the longest ${formatCount(beyond)}.` : '');
  return { kind: 'histogram', title, note, values, x: unit, y: of };
}

/** Longer words mean a script that puts no spaces between them. */
const MAX_WORD_LENGTH = 15;

/** Counts in words, or in characters where there are too few spaces. */
export function measureTexts() {
  const [words, characters]: [number[], number[]] = [[], []];
  const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
  return {
    add(text: string): void {
      const word = /\S+/g;
      let count = 0;
      while (word.test(text)) count++;
      words.push(count);
      characters.push(text.length);
    },
    figure(title: string, of: string): Figure {
      const isSpaced = total(characters) <= MAX_WORD_LENGTH * total(words);
      return lengthFigure(title, isSpaced ? words : characters, { unit: isSpaced ? 'words' : 'characters', of });
    },
  };
}
