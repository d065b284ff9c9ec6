import { closest } from 'fastest-levenshtein';

/** The question that follows a mistyped name. */
export function didYouMean(typed: string, known: readonly string[]): string {
  return `Did you mean "${closest(typed, known)}"?`;
}
