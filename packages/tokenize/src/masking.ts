import { at, MedalistError, pick, type Random } from '@medalist/core';
import type { TokenTable } from './vocabulary-table.ts';

export interface MaskingOptions {
  /** The share of a sequence's tokens that the model has to predict. */
  share?: number;
  /** Whether a word's tokens are chosen together. If not, each token counts as a word. */
  wholeWord?: boolean;
  /** How often a run of one word is drawn, of two words, and so on, in proportion. */
  ngramShares?: readonly number[];
}

export interface Masked {
  /** A copy of the sequence, with the chosen tokens hidden. */
  ids: Int32Array;
  /** The chosen tokens, in ascending order. */
  positions: Int32Array;
}

export type Masker = (ids: ArrayLike<number>, random: Random) => Masked;

/** Word `i` is the tokens from `starts[i]` up to `ends[i]`. */
interface Words {
  starts: number[];
  ends: number[];
}

/** As in BERT. The other chosen tokens stay as they are. */
const MASK_SHARE = 0.8;
const RANDOM_SHARE = 0.1;

/**
 * How many tokens are chosen from a sequence of `length`, special tokens included. A sequence with fewer ordinary tokens
 * than this has all of them chosen.
 */
export function maskedCount(length: number, share: number): number {
  return Math.min(length, Math.max(1, Math.round(length * share)));
}

function wordsOf(ids: Int32Array, { isSpecial, continuesWord }: TokenTable, wholeWord: boolean): Words {
  const starts: number[] = [];
  const ends: number[] = [];
  for (let position = 0; position < ids.length; position++) {
    const id = ids[position] ?? 0;
    if (isSpecial[id]) continue;
    if (wholeWord && continuesWord[id] && ends.at(-1) === position) ends.pop();
    else starts.push(position);
    ends.push(position + 1);
  }
  return { starts, ends };
}

/** Draws a run's number of words. */
function runLengths(shares: readonly number[]): (random: Random) => number {
  let total = 0;
  const bounds = shares.map((share) => (total += share));
  if (!(shares.every((share) => share >= 0) && total > 0 && Number.isFinite(total))) {
    throw new MedalistError('config', `N-gram shares must be 0 or more and not all 0, not [${shares.join(', ')}].`);
  }
  return (random) => {
    const draw = random() * total;
    return bounds.findIndex((bound) => draw < bound) + 1;
  };
}

/** Takes runs from words in random order. A run stops at a special token, a chosen word, or one that exceeds the count. */
function choose(
  { starts, ends }: Words,
  count: number,
  { random, runLength }: { random: Random; runLength: (random: Random) => number },
): number[] {
  const positions: number[] = [];
  const isChosen = starts.map(() => false);
  const untried = starts.map((_, word) => word);
  let tooLong: number | undefined;
  while (positions.length < count && untried.length > 0) {
    const place = Math.floor(random() * untried.length);
    const first = at(untried, place);
    untried[place] = at(untried, untried.length - 1);
    untried.pop();
    const last = Math.min(first + runLength(random), starts.length) - 1;
    for (let word = first; word <= last && !isChosen[word]; word++) {
      const [start, end] = [at(starts, word), at(ends, word)];
      if (word > first && start !== ends[word - 1]) break;
      if (end - start > count - positions.length) {
        tooLong ??= start;
        break;
      }
      isChosen[word] = true;
      for (let position = start; position < end; position++) positions.push(position);
    }
  }
  // The caller's shapes rely on the count, so part of a word makes up what no whole word could.
  if (tooLong !== undefined) while (positions.length < count) positions.push(tooLong++);
  return positions;
}

/** Masking for a masked language model. Each call chooses `maskedCount` tokens afresh. */
export function createMasker(table: TokenTable, options: MaskingOptions = {}): Masker {
  const { share = 0.15, wholeWord = true, ngramShares = [0.7, 0.2, 0.1] } = options;
  const { maskId, isSpecial } = table;
  if (maskId === undefined) {
    throw new MedalistError('model', 'The tokenizer has neither [MASK] nor <mask>. Choose a masked language model.');
  }
  if (!(share > 0 && share <= 1)) {
    throw new MedalistError('config', `The share of tokens to mask must be above 0 and at most 1, not ${share}.`);
  }
  const runLength = runLengths(ngramShares);
  const ordinaryIds = [...isSpecial.keys()].filter((id) => !isSpecial[id]);

  return (original, random) => {
    const ids = new Int32Array(original);
    const chosen = choose(wordsOf(ids, table, wholeWord), maskedCount(ids.length, share), { random, runLength });
    const positions = new Int32Array(chosen).sort();
    for (const position of positions) {
      const draw = random();
      if (draw < MASK_SHARE) ids[position] = maskId;
      else if (draw < MASK_SHARE + RANDOM_SHARE) ids[position] = pick(ordinaryIds, random);
    }
    return { ids, positions };
  };
}
