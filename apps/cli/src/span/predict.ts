import { type QuestionOptions, readColumnNames, toCodePoints, writeAnswers } from '@medalist/data';
import {
  type Answered,
  charRangeOf,
  type Context,
  counted,
  formatCount,
  openAnswerer,
  shownPath,
} from '@medalist/workflow';
import { describeRenaming, renameClashing } from '../added-columns.ts';
import { roundConfidence } from '../words.ts';
import { chooseReading, describeLayout, type OpenSpanRun } from './recipe.ts';

const ADDED = ['answer', 'answer_start', 'answer_end', 'answer_confidence'];
export const QUESTIONS_PER_PROGRESS = 100;

export interface FoundAnswer {
  /** As it stands in the context, or null where the context has no answer. */
  text: string | null;
  /** In code points from 0, as files count. Null without a text. */
  start: number | null;
  /** One past its last character. */
  end: number | null;
  /** The same in UTF-16 units, as `slice` counts. */
  utf16Start: number | null;
  utf16End: number | null;
  /** The model's probability for this answer, or for there being none. */
  confidence: number;
}

export function locateAnswer({ question, answer: { short, text, confidence } }: Answered): FoundAnswer {
  const found = { text: short === null ? null : text, confidence: roundConfidence(confidence) };
  if (short === null || typeof short === 'string') {
    return { ...found, start: null, end: null, utf16Start: null, utf16End: null };
  }
  const { start, end } = charRangeOf(question, short);
  const convert = toCodePoints(question.context);
  return { ...found, start: convert(start), end: convert(end), utf16Start: start, utf16End: end };
}

export async function answerFile(
  opened: OpenSpanRun,
  { input, output, typed }: { input: string; output: string; typed: QuestionOptions },
  context: Context,
): Promise<void> {
  const { screen } = context;
  const { options, layout } = await chooseReading(input, opened.columns, { ...typed, labels: 'ignored' });
  screen.line(`The file holds ${describeLayout(layout)}.`);
  const answerer = await openAnswerer(opened, { note: screen.line, resident: true });
  let [count, answerCount] = [0, 0];
  await writeAnswers({
    ...{ input, output, question: options.question, context: options.context, added: ADDED },
    async rename(header) {
      const moves = renameClashing(await readColumnNames(input, header), ADDED);
      describeRenaming(moves).forEach((line) => screen.line(line));
      return moves;
    },
    async *answer(questions) {
      for await (const answered of answerer.answer(questions)) {
        const { text, start, end, confidence } = locateAnswer(answered);
        if (text !== null) answerCount++;
        if (++count % QUESTIONS_PER_PROGRESS === 0) screen.progress('Answering', null, counted(count, 'question'));
        yield { question: answered.question, cells: [text, start, end, confidence] };
      }
    },
  }).finally(() => answerer.close());
  const answers = `${formatCount(answerCount)} of them with an answer`;
  screen.line(`Wrote ${counted(count, 'question')}, ${answers}, to ${shownPath(context, output)}.`);
}
