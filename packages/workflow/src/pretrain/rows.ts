import { at, createRandom } from '@medalist/core';
import type { Tokenizer, TokenTable } from '@medalist/tokenize';
import type { MaskedLmRows } from '@medalist/tasks';

export interface CutOptions {
  tokenizer: Tokenizer;
  table: TokenTable;
  maxTokens: number;
  /** Whether each row is cut once more, into a pair. */
  pairs: boolean;
  seed: number;
}

/** As few pieces as hold the ids, of nearly equal length, so that no text ends in a stub without context. */
function evenPieces(ids: number[], room: number): number[][] {
  const count = Math.ceil(ids.length / room);
  const border = (piece: number) => Math.floor((piece * ids.length) / count);
  return Array.from({ length: count }, (_, piece) => ids.slice(border(piece), border(piece + 1)));
}

/** Tokenizes texts into rows of at most `maxTokens`. A longer text becomes several rows, and an empty one none. */
export function cutIntoRows(texts: Iterable<string>, options: CutOptions): MaskedLmRows {
  const { tokenizer, table, maxTokens, pairs } = options;
  const random = createRandom(options.seed, 'pairs');
  const room = maxTokens - tokenizer.truncate(pairs ? [[], []] : [[]], { maxTokens }).ids.length;

  function toSides(piece: number[]): number[][] {
    const wordStarts = pairs
      ? [...piece.keys()].filter((index) => index > 0 && !table.continuesWord[at(piece, index)])
      : [];
    if (wordStarts.length === 0) return [piece];
    // From the middle half, so that both sides say something.
    const cut = at(wordStarts, Math.floor((0.25 + random() / 2) * wordStarts.length));
    return [piece.slice(0, cut), piece.slice(cut)];
  }

  const rows: { ids: Int32Array; typeIds: Uint8Array }[] = [];
  const secondSides: NonNullable<MaskedLmRows['secondSides']>[number][] = [];
  const offsets = [0];
  for (const text of texts) {
    for (const piece of evenPieces(tokenizer.ids(text), room)) {
      const { ids, typeIds, sides } = tokenizer.truncate(toSides(piece), { maxTokens });
      offsets.push(at(offsets, rows.length) + ids.length);
      rows.push({ ids: Int32Array.from(ids), typeIds: Uint8Array.from(typeIds) });
      secondSides.push(sides[1] && { position: sides[1].position, length: sides[1].to });
    }
  }
  const total = at(offsets, rows.length);
  const sequences = { ids: new Int32Array(total), typeIds: new Uint8Array(total), offsets: Int32Array.from(offsets) };
  rows.forEach(({ ids, typeIds }, row) => {
    sequences.ids.set(ids, offsets[row]);
    sequences.typeIds.set(typeIds, offsets[row]);
  });
  return { sequences, secondSides };
}
