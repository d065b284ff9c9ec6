import { at, MedalistError } from '@medalist/core';
import type { Definition } from './definition.ts';
import { readDefinition } from './folder.ts';
import { loadTokenizer } from './tokenizer.ts';
import { SPECIAL_NAMES, specialId, spellerOf, tableOf, type TokenTable } from './vocabulary-table.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface RankOptions {
  /**
   * By id, numbers that rise with a token's frequency in the model's own training. The bias of a masked-token head does
   * (Kobayashi et al. 2023, arXiv:2305.18294). Without them, the order is guessed from the tokenizer.
   */
  scores?: ArrayLike<number> | undefined;
}

const PUNCTUATION = /^[\p{P}\p{S}]$/u;
const WORD = /^ ?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*$/u;
const ONE_CHARACTER = /^.$/u;
const CHINESE_CHARACTER = /^\p{sc=Han}$/u;

/**
 * The given whole words, from the commonest down as far as the tokenizer's files tell. Unigram stores log-probabilities.
 * BPE and WordPiece number their tokens roughly by frequency, but WordPiece begins with its alphabet, in code-point order.
 */
function likelyOrder(ids: readonly number[], { model }: Definition, tokens: readonly string[]): number[] {
  if (model.type === 'BPE') return [...ids];
  if (model.type === 'Unigram') {
    const score = (id: number) => model.vocab[id]?.[1] ?? -Number.MAX_VALUE;
    return ids.toSorted((a, b) => score(b) - score(a));
  }
  const longer = ids.filter((id) => !ONE_CHARACTER.test(at(tokens, id)));
  const chinese = ids.filter((id) => CHINESE_CHARACTER.test(at(tokens, id)));
  // In a Chinese model the characters are the words, though their order says nothing.
  return [...new Set([...(chinese.length > longer.length ? chinese : longer), ...ids])];
}

/** Every ordinary token: whole words by their scores, then by `likelyOrder`, and after them the other pieces. */
function rankTokens(definition: Definition, table: TokenTable, scores: ArrayLike<number>): number[] {
  const { tokens, isSpecial, continuesWord } = table;
  const spell = spellerOf(definition);
  const ordinary = [...tokens.keys()].filter((id) => !isSpecial[id]);
  const words = ordinary.filter((id) => !continuesWord[id] && WORD.test(spell(at(tokens, id))));
  const ranked = likelyOrder(words, definition, tokens).sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
  return [...new Set([...ranked, ...ordinary.filter((id) => continuesWord[id]), ...ordinary])];
}

/**
 * For each id of a built vocabulary, the row of the pretrained model's word table to start from. Special tokens keep
 * their meaning, as does punctuation for which the model has one token. The nth of the others takes its nth commonest word.
 */
export async function mapByRank(
  vocabulary: Pick<Vocabulary, 'tokens'>,
  modelFolder: string,
  { scores = [] }: RankOptions = {},
): Promise<Int32Array> {
  const definition = await readDefinition(modelFolder);
  const table = tableOf(definition);
  const spell = spellerOf(definition);
  const tokenizer = await loadTokenizer(modelFolder);

  function ownRow(token: string): number | undefined {
    if (SPECIAL_NAMES.has(token)) {
      const id = specialId(table.tokens, token);
      if (id !== undefined) return id;
      throw new MedalistError('model', `${modelFolder} has no token like ${token}. Choose a masked language model.`);
    }
    if (!PUNCTUATION.test(token)) return undefined;
    const ids = tokenizer.ids(token).filter((id) => spell(at(table.tokens, id)) !== ' ');
    return ids.length === 1 && !table.isSpecial[at(ids, 0)] ? ids[0] : undefined;
  }

  const ownRows = vocabulary.tokens.map(ownRow);
  const taken = new Set(ownRows);
  const free = rankTokens(definition, table, scores).filter((id) => !taken.has(id));
  const needed = ownRows.filter((row) => row === undefined).length;
  if (needed > free.length) {
    throw new MedalistError(
      'config',
      `The vocabulary has ${needed} words to map, and ${modelFolder} has only ${free.length} tokens for them. ` +
        "Lower the vocabulary's size limit, or choose a model with more tokens.",
    );
  }
  let rank = 0;
  return Int32Array.from(ownRows, (row) => row ?? at(free, rank++));
}
