import { at, type Random, shuffled } from '@medalist/core';
import { groupLengths, type Lengths } from './shapes.ts';

interface Card {
  /** Undefined on the blanks that make every hand the same size. */
  row: number | undefined;
  /** For each input: the row's length, its stratum, and the attention group of that stratum. */
  lengths: number[];
  strata: number[];
  groups: number[];
  hand: number;
}

/** Cuts the cards, longest first, into strata of one card per hand. */
function stratify(cards: readonly Card[], handCount: number, input: number): void {
  const sorted = cards.toSorted((a, b) => at(b.lengths, input) - at(a.lengths, input));
  const longest = sorted.filter((_, rank) => rank % handCount === 0).map(({ lengths }) => at(lengths, input));
  const groupOfStratum = groupLengths(longest).flatMap(({ rowCount }, group) => Array<number>(rowCount).fill(group));
  sorted.forEach((card, rank) => {
    const stratum = Math.floor(rank / handCount);
    card.strata.push(stratum);
    card.groups.push(at(groupOfStratum, stratum));
  });
}

/**
 * Pairs each stratum of the first input with a different one of the last, through cells that still hold cards. Every
 * stratum has equally many cards left, so such a matching exists (König's theorem); augmenting paths find it.
 */
function matchStrata(cells: readonly Map<number, Card[]>[]): Map<number, number> {
  const firstOfLast = new Map<number, number>();
  function augment(first: number, visited: Set<number>): boolean {
    const lasts = [...at(cells, first).keys()];
    const free = lasts.find((last) => !firstOfLast.has(last));
    const chosen =
      free ?? lasts.find((last) => !visited.has(last) && augment(firstOfLast.get(last) ?? first, visited.add(last)));
    if (chosen !== undefined) firstOfLast.set(chosen, first);
    return chosen !== undefined;
  }
  for (const first of cells.keys()) augment(first, new Set());
  return firstOfLast;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Gives each hand one card of every stratum. */
function dealByStrata(cards: readonly Card[], handCount: number): void {
  const cells = Array.from({ length: cards.length / handCount }, () => new Map<number, Card[]>());
  for (const card of cards) append(at(cells, at(card.strata, 0)), at(card.strata, card.strata.length - 1), card);
  for (let hand = 0; hand < handCount; hand++) {
    for (const [last, first] of matchStrata(cells)) {
      const cell = at(cells, first).get(last) ?? [];
      at(cell.splice(-1), 0).hand = hand;
      if (cell.length === 0) at(cells, first).delete(last);
    }
  }
}

const BALANCING_ROUNDS = 12;

/** Swaps cards of the same attention groups between hands wherever that evens out the hands' token counts. */
function balance(cards: readonly Card[], handCount: number, random: Random): void {
  const totals = at(cards, 0).lengths.map(() => new Float64Array(handCount));
  const count = ({ hand, lengths }: Card, sign: number) =>
    totals.forEach((total, input) => (total[hand] = at(total, hand) + sign * at(lengths, input)));
  const alike = new Map<string, Card[]>();
  for (const card of cards) {
    count(card, 1);
    // A blank stays where it is, or hands would differ by more than one row.
    if (card.row !== undefined) append(alike, card.groups.join(), card);
  }
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    for (const members of alike.values()) {
      for (const a of members) {
        const b = at(members, Math.floor(random() * members.length));
        const squaresAdded = totals.reduce((sum, total, input) => {
          const moved = at(b.lengths, input) - at(a.lengths, input);
          return sum + moved * (moved + at(total, a.hand) - at(total, b.hand));
        }, 0);
        if (squaresAdded >= 0) continue;
        for (const card of [a, b]) count(card, -1);
        [a.hand, b.hand] = [b.hand, a.hand];
        for (const card of [a, b]) count(card, 1);
      }
    }
  }
}

/**
 * Deals rows at random into `handCount` batches that each hold the same mix of short and long rows and nearly the same
 * number of tokens. One recorded shape then fits them all with little padding, and unlike batches of similar lengths,
 * each is a fair sample of the data.
 */
export function deal(
  rows: readonly number[],
  handCount: number,
  { lengths, random }: { lengths: Lengths; random: Random },
): number[][] {
  if (handCount === 1) return [[...rows]];
  const blanks = Array<undefined>(Math.ceil(rows.length / handCount) * handCount - rows.length).fill(undefined);
  const cards = [...shuffled(rows, random), ...blanks].map((row): Card => {
    const own = lengths.map((input) => (row === undefined ? 0 : at(input, row)));
    return { row, lengths: own, strata: [], groups: [], hand: 0 };
  });
  for (const input of lengths.keys()) stratify(cards, handCount, input);
  dealByStrata(shuffled(cards, random), handCount);
  balance(cards, handCount, random);

  const hands = Array.from({ length: handCount }, (): number[] => []);
  for (const { row, hand } of cards) if (row !== undefined) at(hands, hand).push(row);
  return shuffled(hands, random);
}
