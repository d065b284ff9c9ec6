// Scores of answers to questions: Kaggle's micro F1 for Natural Questions, and SQuAD's exact match and F1.
import { ratio } from './f1.ts';

/** `spurious` answers a question that has no answer, `missed` leaves one blank that has, and `blank` is rightly so. */
export type AnswerOutcome = 'right' | 'wrong' | 'spurious' | 'missed' | 'blank';

/** One answer's part of a score, which is the sum of the credits over the sum of the weights. */
export interface Credit {
  credit: number;
  weight: number;
}

/** An answer is right if it equals any one of the true ones. Null is a blank. */
export function answerOutcome(truths: readonly string[], answer: string | null): AnswerOutcome {
  if (truths.length === 0) return answer === null ? 'blank' : 'spurious';
  if (answer === null) return 'missed';
  return truths.includes(answer) ? 'right' : 'wrong';
}

/** By Kaggle's rule, 2TP / (2TP + FP + FN). A wrong answer is a false positive only, and a right blank counts nowhere. */
export function microF1Credit(outcome: AnswerOutcome): Credit {
  if (outcome === 'right') return { credit: 2, weight: 2 };
  return { credit: 0, weight: outcome === 'blank' ? 0 : 1 };
}

export function pooledCredit(credits: Iterable<Credit>): number {
  let [credit, weight] = [0, 0];
  for (const own of credits) [credit, weight] = [credit + own.credit, weight + own.weight];
  return ratio(credit, weight);
}

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const ARTICLES = /(?<![\p{L}\p{N}])(?:a|an|the)(?![\p{L}\p{N}])/gu;
/** The scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/**
 * An answer's words as SQuAD's script compares them: in lower case, without ASCII punctuation and English articles.
 * In text without spaces each character is a word and all punctuation goes, as in MLQA's script for Chinese.
 */
export function answerWords(text: string): string[] {
  const lower = text.toLowerCase().replace(ASCII_PUNCTUATION, '');
  const spaced = lower.replace(UNSPACED, ' $& ');
  const plain = spaced === lower ? lower.replace(ARTICLES, ' ') : spaced.replace(/\p{P}/gu, '');
  return plain.match(/\S+/g) ?? [];
}

function wordF1(truth: readonly string[], answer: readonly string[]): number {
  if (truth.length === 0 || answer.length === 0) return Number(truth.length === answer.length);
  const unmatched = new Map<string, number>();
  for (const word of truth) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  const shared = answer.filter((word) => {
    const left = unmatched.get(word) ?? 0;
    unmatched.set(word, left - 1);
    return left > 0;
  });
  return (2 * shared.length) / (truth.length + answer.length);
}

/** SQuAD 2.0's scores of one answer against the nearest true one. With none, only an empty answer scores. */
export function textScores(truths: readonly string[], answer: string): { outcome: AnswerOutcome; f1: number } {
  const [words, wanted] = [answerWords(answer), truths.map(answerWords).filter(({ length }) => length > 0)];
  return {
    outcome: answerOutcome(
      wanted.map((own) => own.join(' ')),
      words.join(' ') || null,
    ),
    f1: Math.max(...(wanted.length > 0 ? wanted : [[]]).map((own) => wordF1(own, words))),
  };
}
