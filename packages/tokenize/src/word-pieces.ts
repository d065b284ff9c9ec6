// Words that are given one by one, as in tagging. Each gets at least one piece, so each can get a prediction.
import { at, MedalistError } from '@medalist/core';
import anyAscii from 'any-ascii';
import { cached } from './cache.ts';
import { loadTokenizer } from './tokenizer.ts';
import { SPECIAL_NAMES } from './vocabulary-table.ts';

/** Word i is the pieces from `wordEnds[i - 1]`, or 0, up to `wordEnds[i]`. There are no special tokens. */
export interface WordPieces {
  ids: Int32Array;
  wordEnds: Int32Array;
}

/** The ids that stand for no text. */
export interface PieceMarks {
  /** The special tokens around each sequence. */
  before: number[];
  after: number[];
  maskId: number | undefined;
  /** An id that the pretrained model has not learned, and those whose mean embedding it starts from. */
  added: { id: number; like: number[] } | undefined;
}

export interface WordEncoder {
  marks: PieceMarks;
  encode(words: readonly string[]): WordPieces;
}

export interface WordOptions {
  /** A word of white space alone becomes the added token `[SPACE]`. Most tokenizers would drop it. */
  spaceToken: boolean;
  transliterate: boolean;
}

export const SPACE_TOKEN = '[SPACE]';
/** Python's `isspace`, by which spaCy cuts text. */
// eslint-disable-next-line no-control-regex -- the four separators are white space there
const BLANK = /^[\p{White_Space}\x1c-\x1f]+$/u;
/** Line breaks mostly part one thing from the next, as these do. */
const SEPARATORS = '. ; |';

export async function loadWordEncoder(folder: string, options: WordOptions): Promise<WordEncoder> {
  const tokenizer = await loadTokenizer(folder);
  const special = (name: string) =>
    SPECIAL_NAMES.get(name)
      ?.map(tokenizer.idOf)
      .find((id) => id !== undefined);
  const unknownId = special('[UNK]') ?? tokenizer.ids('\ufffd').at(-1);
  if (unknownId === undefined) {
    throw new MedalistError('model', `The tokenizer in ${folder} has no token for unknown text. Choose another model.`);
  }
  const ownSpaceId = tokenizer.idOf(SPACE_TOKEN);
  const spaceId = ownSpaceId ?? tokenizer.vocabularySize;

  const piecesOf = cached((given): readonly number[] => {
    const isBlank = BLANK.test(given);
    if (isBlank && options.spaceToken) return [spaceId];
    const word = options.transliterate ? anyAscii(given) : given;
    // Byte-level BPE and Unigram tell a word's start by the space before it. WordPiece ignores that space.
    const ids = tokenizer.ids(isBlank || word === '' ? word : ` ${word}`);
    return ids.length > 0 ? ids : [unknownId];
  });

  const frame = tokenizer.truncate([[unknownId]], { maxTokens: Number.MAX_SAFE_INTEGER });
  const { position } = at(frame.sides, 0);
  const addsSpace = options.spaceToken && ownSpaceId === undefined;
  return {
    marks: {
      before: frame.ids.slice(0, position),
      after: frame.ids.slice(position + 1),
      maskId: special('[MASK]'),
      added: addsSpace ? { id: spaceId, like: SEPARATORS.split(' ').flatMap((mark) => piecesOf(mark)) } : undefined,
    },
    encode(words) {
      const ids: number[] = [];
      const wordEnds = Int32Array.from(words, (word) => {
        for (const id of piecesOf(word)) ids.push(id);
        return ids.length;
      });
      return { ids: Int32Array.from(ids), wordEnds };
    },
  };
}
