import type { Work } from './tfidf/paced.ts';
import { type Analyzer, termReader } from './tfidf/terms.ts';
import { fitVocabulary, vectorizer, type Vocabulary } from './tfidf/vocabulary.ts';

/** Single words, so that no term crosses a space and each run between spaces is analysed once. */
const ANALYZER: Analyzer = { unit: 'word', min: 1, max: 1 };
const MAX_TERMS = 1_000_000;

const CACHE_BITS = 17;
const MAX_CACHED_LENGTH = 24;
const SPACE = 0x20;

/** A term's index in the vocabulary, or the term itself if it has none. */
type Term = number | string;

/** A copy. V8 keeps a whole string alive for as long as any slice of it is. */
export const detached = (text: string) => ` ${text}`.slice(1);

/** Visits a text's terms. A run between spaces is looked up by its hash, with no string made, in a table of fixed size. */
function cachingReader({ indexOfTerm }: Vocabulary, visit: (term: Term) => void): (text: string) => void {
  const read = termReader<Term>(ANALYZER, (term) => indexOfTerm.get(term) ?? term);
  const cache = new Array<{ run: string; terms: Term[] }>(2 ** CACHE_BITS).fill({ run: '', terms: [] });
  return (text) => {
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      for (; end < text.length; end++) {
        const code = text.charCodeAt(end);
        if (code === SPACE) break;
        hash = Math.imul(hash ^ code, 0x9e3779b1);
      }
      if (end - start > MAX_CACHED_LENGTH) {
        read(text.slice(start, end), visit);
        continue;
      }
      const slot = hash >>> (32 - CACHE_BITS);
      let entry = cache[slot];
      if (entry?.run.length !== end - start || !text.startsWith(entry.run, start)) {
        const terms: Term[] = [];
        entry = cache[slot] = { run: detached(text.slice(start, end)), terms };
        read(entry.run, (term) => terms.push(term));
      }
      for (const term of entry.terms) visit(term);
    }
  };
}

/**
 * A text's mean cosine similarity to the training texts, which is one product with the mean of their unit vectors.
 * Words that they lack add to the text's length, or a foreign text would be judged by its few familiar words.
 */
export function* fitSimilarity(trainingTexts: readonly string[]): Work<(text: string) => number> {
  const vocabulary = yield* fitVocabulary(trainingTexts, {
    field: 0,
    analyzer: ANALYZER,
    maxTerms: MAX_TERMS,
    useIdf: true,
  });
  const { idf } = vocabulary;
  const unseenIdf = Math.log(trainingTexts.length + 1) + 1;
  const vectorize = vectorizer([vocabulary], [trainingTexts]);
  const mean = new Float64Array(idf.length);
  for (const row of trainingTexts.keys()) {
    const { columns, values } = vectorize(row);
    columns.forEach(
      (column, entry) => (mean[column] = (mean[column] ?? 0) + (values[entry] ?? 0) / trainingTexts.length),
    );
    yield;
  }

  const counts = new Int32Array(idf.length);
  const present = new Int32Array(idf.length);
  let presentCount = 0;
  const unseenCounts = new Map<string, number>();
  const read = cachingReader(vocabulary, (term) => {
    if (typeof term === 'string') {
      unseenCounts.set(term, (unseenCounts.get(term) ?? 0) + 1);
      return;
    }
    if (counts[term] === 0) present[presentCount++] = term;
    counts[term] = (counts[term] ?? 0) + 1;
  });
  const damped = (count: number) => (count === 1 ? 1 : 1 + Math.log(count));

  return (text) => {
    read(text);
    let product = 0;
    let squaredLength = 0;
    while (presentCount > 0) {
      const term = present[--presentCount] ?? 0;
      const weight = damped(counts[term] ?? 0) * (idf[term] ?? 0);
      product += weight * (mean[term] ?? 0);
      squaredLength += weight * weight;
      counts[term] = 0;
    }
    if (unseenCounts.size > 0) {
      for (const count of unseenCounts.values()) squaredLength += (damped(count) * unseenIdf) ** 2;
      unseenCounts.clear();
    }
    return product === 0 ? 0 : product / Math.sqrt(squaredLength);
  };
}
