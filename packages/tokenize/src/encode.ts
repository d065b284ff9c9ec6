import { at } from '@medalist/core';
import { addedTokenSplitter } from './added-tokens.ts';
import { type Aligned, alignedFrom } from './aligned.ts';
import { cached } from './cache.ts';
import type { Definition } from './definition.ts';
import { createNormalizer } from './normalize.ts';
import { createPreTokenizer } from './pre-tokenize.ts';
import type { Piece, SubwordModel } from './xenova.ts';

/** One text's tokens, without special tokens. Token `i` is `text.slice(charStarts[i], charEnds[i])`. */
export interface Encoding {
  ids: number[];
  charStarts: number[];
  charEnds: number[];
  /** Which word each token belongs to, counting from 0. */
  wordIds: number[];
}

/** Byte-level tokens spell a space as Ġ. */
const TOKEN_SPACE = /[Ġ\p{White_Space}]/u;

/** RoBERTa's `trim_offsets`: the part of `word` from `from` up to `to`, less its outer spaces, as source offsets. */
function trimmedOffsets(word: Aligned, [from, to]: [number, number], keepsOneSpace: boolean): [number, number] {
  let [first, last] = [from, to];
  while (first < to && TOKEN_SPACE.test(word.text.charAt(first))) first++;
  while (last > first && TOKEN_SPACE.test(word.text.charAt(last - 1))) last--;
  const [start, end] = [at(word.starts, from), at(word.ends, to - 1)];
  const trimmedStart = first === from || (keepsOneSpace && first === from + 1) ? start : at(word.ends, first - 1);
  if (first === to) return [trimmedStart, trimmedStart];
  return [trimmedStart, last === to ? end : Math.max(trimmedStart, at(word.starts, last))];
}

/** The pipeline of Python's `tokenizers`: added tokens, normalizer, added tokens again, words, sub-words. */
export function createEncoder(definition: Definition, model: SubwordModel): (text: string) => Encoding {
  const normalize = createNormalizer(definition.normalizer);
  const preTokenize = createPreTokenizer(definition.pre_tokenizer);
  const splitRaw = addedTokenSplitter(definition.added_tokens.filter((token) => !token.normalized));
  const splitNormalized = addedTokenSplitter(
    definition.added_tokens
      .filter((token) => token.normalized)
      .map((token) => ({ ...token, content: normalize(alignedFrom(token.content)).text })),
  );
  const piecesOf = cached(model.split);
  const post = definition.post_processor;
  const trimming = post.type === 'RobertaProcessing' && post.trim_offsets ? post : undefined;

  return (text) => {
    const encoding: Encoding = { ids: [], charStarts: [], charEnds: [], wordIds: [] };
    let wordId = 0;
    const addWord = (word: Aligned, addedId?: number) => {
      const pieces: Piece[] = addedId === undefined ? piecesOf(word.text) : [{ id: addedId, end: word.text.length }];
      let lastEnd = 0;
      for (const { id, start = lastEnd, end } of pieces) {
        let offsets: [number, number] = [at(word.starts, start), at(word.ends, end - 1)];
        if (trimming) {
          // A space that the tokenizer itself put before the text has no width to take off.
          const isFirst = encoding.ids.length === 0 || offsets[0] === 0;
          offsets = trimmedOffsets(word, [start, end], trimming.add_prefix_space && isFirst);
        }
        encoding.ids.push(id);
        encoding.charStarts.push(offsets[0]);
        encoding.charEnds.push(offsets[1]);
        encoding.wordIds.push(wordId);
        lastEnd = end;
      }
      wordId++;
    };

    // Half a surrogate pair becomes U+FFFD, as it does when the text is written to a file.
    for (const raw of splitRaw(alignedFrom(text.replace(/\p{Cs}/gu, '\ufffd')))) {
      for (const section of raw.id === undefined ? splitNormalized(normalize(raw.text)) : [raw]) {
        if (section.id === undefined) for (const word of preTokenize(section.text)) addWord(word);
        else addWord(section.text, section.id);
      }
    }
    return encoding;
  };
}
