import { at, MedalistError } from '@medalist/core';
import type { Model, UnigramModel } from '@xenova/transformers/src/tokenizers.js';
import type { Definition } from './definition.ts';

/**
 * The one place that knows @xenova/transformers. It supplies the sub-word models, built from a definition already in
 * memory, so it never reads a file or the network.
 */

/** One token of a word, which ends at UTF-16 unit `end` of that word and starts where the one before ended. */
export interface Piece {
  id: number;
  /** Only where it starts earlier: each byte of a character stands for the whole character. */
  start?: number;
  end: number;
}

export interface SubwordModel {
  ids: ReadonlyMap<string, number>;
  split: (word: string) => Piece[];
}

function idOf(model: Model, token: string | null | undefined, word: string): number {
  const id = model.tokens_to_ids.get(token ?? '');
  if (id !== undefined) return id;
  throw new MedalistError(
    'model',
    `The tokenizer cannot spell "${word}" and has no unknown token. Use the tokenizer files that came with the model.`,
  );
}

function splitWordPiece(model: Model, word: string, prefix: string): Piece[] {
  const tokens = model.encode([word]);
  let end = 0;
  return tokens.map((token, index) => {
    end += (token ?? '').length - (index === 0 ? 0 : prefix.length);
    // An unknown word is one token, whose own spelling says nothing of the word's length.
    return { id: idOf(model, token, word), end: tokens.length === 1 ? word.length : end };
  });
}

function splitBpe(model: Model, word: string): Piece[] {
  const tokens = model.encode([word]);
  // The library's cache grows without bound; the caller keeps a bounded one.
  model.cache?.clear();
  let end = 0;
  return tokens.map((token) => {
    const id = idOf(model, token, word);
    end += id === model.unk_token_id ? 1 : (token ?? '').length;
    return { id, end };
  });
}

interface Search {
  longestPiece: number;
  reserved: ReadonlySet<number>;
  spellsBytes: boolean;
}

/** The pieces for the bytes of the character from `start` to `end` of a word. */
function bytePieces(model: Model, word: string, { start, end }: { start: number; end: number }): Piece[] {
  const nameOf = (byte: number) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;
  return Array.from(Buffer.from(word.slice(start, end)), (byte) => ({
    id: idOf(model, nameOf(byte), word),
    start,
    end,
  }));
}

/**
 * The most probable split, over the library's trie and scores. Its own search walks UTF-16 units through a trie of code
 * points, so emoji never match, and it rounds before comparing, so near ties fall differently from Python's.
 */
function splitUnigram(model: UnigramModel, word: string, { longestPiece, reserved, spellsBytes }: Search): Piece[] {
  const characters = Array.from(word);
  const unknown = model.unk_token_id ?? 0;
  /** By end position: the best path's score, and its last piece. */
  const best = [{ score: 0, start: 0, id: unknown }];
  let start = 0;
  const offer = (length: number, id: number) => {
    const score = at(best, start).score + at(model.scores, id);
    if (score > (best[start + length]?.score ?? -Infinity)) best[start + length] = { score, start, id };
  };
  for (const [index, character] of characters.entries()) {
    let isKnown = false;
    for (const piece of model.trie.commonPrefixSearch(characters.slice(index, index + longestPiece))) {
      const id = idOf(model, piece, word);
      if (reserved.has(id)) continue;
      offer(piece.length, id);
      isKnown ||= piece === character;
    }
    if (!isKnown) offer(character.length, unknown);
    start += character.length;
  }

  const pieces: Piece[] = [];
  for (let end = word.length; end > 0; end = at(best, end).start) {
    const { id } = at(best, end);
    if (id === unknown && spellsBytes) pieces.push(...bytePieces(model, word, { ...at(best, end), end }).reverse());
    else if (id !== unknown || pieces.at(-1)?.id !== unknown) pieces.push({ id, end });
  }
  return pieces.reverse();
}

export async function loadSubwordModel(config: Definition['model']): Promise<SubwordModel> {
  // The package's entry point would also load every model class and an image library.
  const { TokenizerModel } = await import('@xenova/transformers/src/tokenizers.js');
  if (config.type === 'Unigram') {
    const model = TokenizerModel.fromConfig(config, {});
    const longestPiece = config.vocab.reduce((longest, [piece]) => Math.max(longest, piece.length), 0);
    const search = { longestPiece, reserved: new Set(config.reservedIds), spellsBytes: config.spellsBytes ?? false };
    return { ids: model.tokens_to_ids, split: (word) => splitUnigram(model, word, search) };
  }
  const model = TokenizerModel.fromConfig(config);
  if (config.type === 'BPE') return { ids: model.tokens_to_ids, split: (word) => splitBpe(model, word) };
  return { ids: model.tokens_to_ids, split: (word) => splitWordPiece(model, word, config.continuing_subword_prefix) };
}
