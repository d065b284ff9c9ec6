import { at } from '@medalist/core';
import type { Work } from './paced.ts';
import { type Analyzer, termReader } from './terms.ts';

/** One kind of term in one field. */
export interface Vocabulary {
  field: number;
  analyzer: Analyzer;
  /** In the order of the indices. */
  indexOfTerm: ReadonlyMap<string, number>;
  idf: Float32Array;
}

/** The features of a row that are not zero. */
export interface SparseRow {
  columns: Int32Array;
  values: Float32Array;
}

interface Tally {
  rowCount: number;
  lastRow: number;
}

/** How many terms are counted at once, as a multiple of those to keep. Chinese text has several new ones a character. */
const COUNTED_PER_KEPT = 10;
const MIN_COUNTED = 2_000_000;

/** Raises the least number of rows that a term needs until at most `limit` terms are left. */
function dropRarest(tallies: Map<string, Tally>, limit: number): void {
  if (tallies.size <= limit) return;
  const rowCounts = Int32Array.from(tallies.values(), ({ rowCount }) => rowCount).sort();
  const tooFew = at(rowCounts, tallies.size - limit - 1);
  for (const [term, { rowCount }] of tallies) if (rowCount <= tooFew) tallies.delete(term);
}

/** The terms of some texts, with scikit-learn's smoothed inverse document frequency. */
export function* fitVocabulary(
  texts: readonly string[],
  { field, analyzer, maxTerms, useIdf }: { field: number; analyzer: Analyzer; maxTerms: number; useIdf: boolean },
): Work<Vocabulary> {
  const tallies = new Map<string, Tally>();
  function tallyOf(term: string): Tally {
    let tally = tallies.get(term);
    if (!tally) tallies.set(term, (tally = { rowCount: 0, lastRow: -1 }));
    return tally;
  }
  const maxCounted = Math.max(MIN_COUNTED, COUNTED_PER_KEPT * maxTerms);
  let read = termReader(analyzer, tallyOf);
  for (const [row, text] of texts.entries()) {
    read(text, (tally) => {
      if (tally.lastRow !== row) tally.rowCount++;
      tally.lastRow = row;
    });
    if (tallies.size > maxCounted) {
      dropRarest(tallies, maxCounted / 2);
      // The old reader remembers the dropped tallies.
      read = termReader(analyzer, tallyOf);
    }
    yield;
  }
  dropRarest(tallies, maxTerms);
  return {
    field,
    analyzer,
    indexOfTerm: indexTerms([...tallies.keys()]),
    idf: Float32Array.from(tallies.values(), ({ rowCount }) =>
      useIdf ? Math.log((texts.length + 1) / (rowCount + 1)) + 1 : 1,
    ),
  };
}

export const indexTerms = (terms: readonly string[]) => new Map(terms.map((term, index) => [term, index]));

export function featureCount(vocabularies: readonly Vocabulary[]): number {
  return vocabularies.reduce((total, { idf }) => total + idf.length, 0);
}

/** Appends a text's (1 + log count) x idf values, scaled to length 1. Their columns start at `firstColumn`. */
function blockWriter({ analyzer, indexOfTerm, idf }: Vocabulary, firstColumn: number) {
  const read = termReader(analyzer, (term) => indexOfTerm.get(term));
  const counts = new Int32Array(idf.length);
  return (text: string, columns: number[], values: number[]) => {
    const present: number[] = [];
    read(text, (index) => {
      const count = counts[index] ?? 0;
      if (count === 0) present.push(index);
      counts[index] = count + 1;
    });
    const weights = present.map((index) => (1 + Math.log(counts[index] ?? 0)) * (idf[index] ?? 0));
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    present.forEach((index, place) => {
      columns.push(firstColumn + index);
      values.push((weights[place] ?? 0) / length);
      counts[index] = 0;
    });
  };
}

/** Turns a row of `fields` into features: those of each vocabulary, side by side. */
export function vectorizer(
  vocabularies: readonly Vocabulary[],
  fields: readonly (readonly string[])[],
): (row: number) => SparseRow {
  const blocks = vocabularies.map((vocabulary, index) => ({
    texts: at(fields, vocabulary.field),
    write: blockWriter(vocabulary, featureCount(vocabularies.slice(0, index))),
  }));
  return (row) => {
    const columns: number[] = [];
    const values: number[] = [];
    for (const { texts, write } of blocks) write(at(texts, row), columns, values);
    return { columns: new Int32Array(columns), values: new Float32Array(values) };
  };
}
