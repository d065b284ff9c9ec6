// Changes to a window's words, drawn afresh each time that it is trained on. None lengthens it.
import { at, pick, type Random } from '@medalist/core';

/** A word, or the part of it that lies in a window. */
export interface Word {
  ids: Int32Array;
  /** Its class. */
  label: number;
  /** The share of its pieces that `ids` has. */
  share: number;
  begins: boolean;
  /** Whether it is its entity's last word. */
  ends: boolean;
}

/** By class, the entities that may stand in for one of it. */
export type Donors = ReadonlyMap<number, readonly (readonly Word[])[]>;

/** The entities that lie wholly among the words, as ranges. */
export function wholeEntities(words: readonly Word[]): [start: number, end: number][] {
  const found: [number, number][] = [];
  let start = -1;
  words.forEach(({ begins, ends, share }, index) => {
    if (begins) start = index;
    if (share < 1) start = -1;
    if (ends && start >= 0) found.push([start, index + 1]);
    if (ends) start = -1;
  });
  return found;
}

export const spellingOf = (entity: readonly Word[]) =>
  entity.map(({ label, ids }) => `${label}:${ids.join()}`).join(' ');

const countPieces = (words: readonly Word[]) => words.reduce((sum, { ids }) => sum + ids.length, 0);

/**
 * Swaps entities for others of their type, an entity's repeats alike. Batches are planned by length, so words outside
 * entities give way at the window's end, or else its start, to a longer one. Where they cannot, nothing is swapped.
 */
export function swapEntities(
  words: readonly Word[],
  { donors, swapShare }: { donors: Donors; swapShare: number },
  random: Random,
): readonly Word[] {
  const chosen = new Map<string, readonly Word[]>();
  const parts: (readonly Word[])[] = [];
  let done = 0;
  for (const [start, end] of wholeEntities(words)) {
    const entity = words.slice(start, end);
    const others = donors.get(at(entity, 0).label) ?? [];
    if (others.length === 0) continue;
    const standIn = chosen.get(spellingOf(entity)) ?? (random() < swapShare ? pick(others, random) : entity);
    chosen.set(spellingOf(entity), standIn);
    parts.push(words.slice(done, start), standIn);
    done = end;
  }
  const swapped = [...parts, words.slice(done)].flat();
  for (let excess = countPieces(swapped) - countPieces(words); excess > 0;) {
    const dropped = swapped.at(-1)?.label === 0 ? swapped.pop() : swapped.shift();
    if (dropped?.label !== 0) return words;
    excess -= dropped.ids.length;
  }
  return swapped;
}

export function maskPieces(
  words: readonly Word[],
  { maskId, chance }: { maskId: number; chance: number },
  random: Random,
): Word[] {
  return words.map((word) => ({ ...word, ids: word.ids.map((id) => (random() < chance ? maskId : id)) }));
}
