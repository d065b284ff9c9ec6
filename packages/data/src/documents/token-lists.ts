import { MedalistError } from '@medalist/core';
import { quote } from '../columns.ts';
import { joinWords, type WordsInText } from './document.ts';

export interface TokenRow {
  where: string;
  tokens: readonly string[];
  text: string | undefined;
  spaces: readonly boolean[] | undefined;
}

/** Finds each token in the text, where only white space may lie between them. */
function locate(text: string, { tokens, where }: TokenRow): WordsInText {
  const [starts, ends] = [new Int32Array(tokens.length), new Int32Array(tokens.length)];
  let next = 0;
  const mismatch = (problem: string) =>
    new MedalistError(
      'input',
      `${where}: ${problem}, but the text goes on with ${quote(text.slice(next, next + 30))}. ` +
        'Make the tokens spell the text, or remove the text column.',
    );
  tokens.forEach((token, word) => {
    while (!text.startsWith(token, next)) {
      if (!/[\s\u0085]/.test(text.charAt(next))) throw mismatch(`token ${word} (from 0) is ${quote(token)}`);
      next++;
    }
    starts[word] = next;
    ends[word] = next += token.length;
  });
  if (text.slice(next).trim() !== '') throw mismatch('the tokens end');
  return { text, starts, ends };
}

/** The row's tokens within its own text if it has one, and otherwise within the text that they spell. */
export function placeTokens(row: TokenRow): WordsInText {
  const joined = joinWords(row.tokens, row.spaces);
  return row.text === undefined || row.text === joined.text ? joined : locate(row.text, row);
}
