import { documentFromSpans } from '@medalist/data';
import type { LabelledEssay } from '../essays.ts';
import { type Piece, textOf } from './grammar.ts';

/** Above the competition's own document numbers. */
export const FIRST_DOCUMENT = 100_000;

export function toEssay(pieces: readonly Piece[], number: number): LabelledEssay {
  let end = 0;
  const spans = pieces.flatMap(({ text, type }) => {
    end += text.length;
    return type ? [{ type, start: end - text.length, end }] : [];
  });
  const source = { id: String(number), where: `generated essay ${number}`, text: textOf(pieces) };
  const document = documentFromSpans(source, spans);
  return { ...document, tags: document.tags ?? [], labelsUnscored: true };
}
