import { at } from '@medalist/core';
import { splitWords, type Words } from './split-words.ts';

/** A text cut into words, which are a file's own tokens where it gives any. */
export interface TaggedDocument extends Words {
  id: string;
  /** For messages, such as `train.conll, line 12`. */
  where: string;
  text: string;
  /** One BIO tag per word, or null when unlabelled. */
  tags: readonly string[] | null;
}

export type WordsInText = Pick<TaggedDocument, 'text' | 'starts' | 'ends'>;

export function wordsOf({ text, starts, ends }: WordsInText): string[] {
  return Array.from(starts, (start, word) => text.slice(start, at(ends, word)));
}

/** `spaces` says which tokens a space follows. Without it, one lies between any two. */
export function joinWords(tokens: readonly string[], spaces?: readonly boolean[]): WordsInText {
  const [starts, ends] = [new Int32Array(tokens.length), new Int32Array(tokens.length)];
  let text = '';
  tokens.forEach((token, word) => {
    starts[word] = text.length;
    ends[word] = text.length + token.length;
    text += (spaces ? at(spaces, word) : word < tokens.length - 1) ? `${token} ` : token;
  });
  return { text, starts, ends };
}

export function documentOf(text: string, { id = '0', where = 'the text' } = {}): TaggedDocument {
  return { id, where, text, ...splitWords(text), tags: null };
}

/** Documents that are tagged at once: enough to be fast, and few enough to show progress. */
const BATCH_WORDS = 100_000;

export async function* inBatches(documents: AsyncIterable<TaggedDocument>): AsyncGenerator<TaggedDocument[]> {
  let [batch, words]: [TaggedDocument[], number] = [[], 0];
  for await (const document of documents) {
    batch.push(document);
    words += document.starts.length + 1;
    if (words < BATCH_WORDS) continue;
    yield batch;
    [batch, words] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
