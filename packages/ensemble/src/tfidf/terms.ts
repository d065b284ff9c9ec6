// Stored models hold these terms as text, so a change to how they are cut needs a new file format.
import { z } from 'zod';

/** A kind of term: n-grams of `min` to `max` words, or of characters within a word. */
export const analyzerSchema = z.object({ unit: z.enum(['word', 'char']), min: z.int().min(1), max: z.int().min(1) });

export type Analyzer = z.infer<typeof analyzerSchema>;

/** Scripts written without spaces. Intl.Segmenter could find their words, but its answers change with Node's version. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;

/** A run of letters, a run of digits, or any other single character: an operator or a Chinese character is a word. */
const WORD = new RegExp(String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}])+|\p{N}+|\S`, 'gu');

const MAX_CACHED_WORDS = 100_000;
/** Longer runs between spaces, such as Chinese sentences, seldom come again. */
const MAX_CACHED_LENGTH = 24;

const normalized = (text: string) => text.normalize('NFKC').toLowerCase();

function forEachNgram(units: readonly string[], { unit, min, max }: Analyzer, visit: (term: string) => void): void {
  const separator = unit === 'word' ? ' ' : '';
  for (let start = 0; start < units.length; start++) {
    let term = '';
    for (let size = 1; size <= max && start + size <= units.length; size++) {
      term += (size > 1 ? separator : '') + (units[start + size - 1] ?? '');
      // As in scikit-learn, a word too short for any character n-gram counts once, whole.
      if (size >= min || (unit === 'char' && size === units.length)) visit(term);
    }
  }
}

/** A reader that visits `lookUp(term)` for each term of a text, repeats included, unless that is undefined. */
export function termReader<T>(
  analyzer: Analyzer,
  lookUp: (term: string) => T | undefined,
): (text: string, visit: (found: T) => void) => void {
  function read(units: readonly string[], visit: (found: T) => void) {
    forEachNgram(units, analyzer, (term) => {
      const found = lookUp(term);
      if (found !== undefined) visit(found);
    });
  }
  if (analyzer.unit === 'word') return (text, visit) => read(normalized(text).match(WORD) ?? [], visit);

  const cache = new Map<string, T[]>();
  function readWord(word: string): T[] {
    const terms: T[] = [];
    read(Array.from(` ${word} `), (found) => terms.push(found));
    if (word.length <= MAX_CACHED_LENGTH && cache.size < MAX_CACHED_WORDS) cache.set(word, terms);
    return terms;
  }
  return (text, visit) => {
    for (const word of normalized(text).match(/\S+/g) ?? []) {
      for (const found of cache.get(word) ?? readWord(word)) visit(found);
    }
  };
}
