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

/**
 * The most probable split, over the library's trie and scores. Its own search walks UTF-16 units through a trie of code
 * points, so emoji never match, and it rounds before comparing, so near ties fall differently from Python's.
 */
function splitUnigram(model: UnigramModel, word: string, longestPiece: number): Piece[] {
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
    for (const piece of model.trie.commonPrefixSearch(characters.slice(index, index + longestPiece))) {
      offer(piece.length, idOf(model, piece, word));
    }
    if (!model.tokens_to_ids.has(character)) offer(character.length, unknown);
    start += character.length;
  }

  const pieces: Piece[] = [];
  for (let end = word.length; end > 0; end = at(best, end).start) {
    const { id } = at(best, end);
    if (id !== unknown || pieces.at(-1)?.id !== unknown) pieces.push({ id, end });
  }
  return pieces.reverse();
}

export async function loadSubwordModel(config: Definition['model']): Promise<SubwordModel> {
  // The package's entry point would also load every model class and an image library.
  const { TokenizerModel } = await import('@xenova/transformers/src/tokenizers.js');
  if (config.type === 'Unigram') {
    const model = TokenizerModel.fromConfig(config, {});
    const longestPiece = config.vocab.reduce((longest, [piece]) => Math.max(longest, piece.length), 0);
    return { ids: model.tokens_to_ids, split: (word) => splitUnigram(model, word, longestPiece) };
  }
  const model = TokenizerModel.fromConfig(config);
  if (config.type === 'BPE') return { ids: model.tokens_to_ids, split: (word) => splitBpe(model, word) };
  return { ids: model.tokens_to_ids, split: (word) => splitWordPiece(model, word, config.continuing_subword_prefix) };
}
