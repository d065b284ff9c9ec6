import { existsSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import { type Question, type QuestionOptions, readQuestions, untitledDocument } from '@medalist/data';
import {
  ANSWER_F1,
  type Answered,
  type Context,
  counted,
  formatCount,
  openAnswerer,
  readFolds,
  readStoredQuestions,
  scoreAnswers,
} from '@medalist/workflow';
import { percent } from '../words.ts';
import { QUESTIONS_PER_PROGRESS } from './predict.ts';
import { chooseReading, describeLayout, type OpenSpanRun } from './recipe.ts';

const keyOf = ({ question, context }: Question) => untitledDocument(`${question.trim()}\0${context.trim()}`);
const hasAnswer = ({ question }: Answered) => question.annotations?.length !== 0;

/** The questions that any of the run's models trained on. Null if the run's copy of them has been removed. */
async function readTrainedKeys({ run, folds }: OpenSpanRun): Promise<Set<string> | null> {
  if (!existsSync(run.examples)) return null;
  const foldOfRow = await readFolds(run.folds);
  const keys = new Set<string>();
  let row = 0;
  for await (const { question, split } of readStoredQuestions(run)) {
    const own = foldOfRow[row++];
    if (split !== 'test' && folds.some((fold) => fold !== own)) keys.add(keyOf(question));
  }
  return keys;
}

async function explain(answered: readonly Answered[]): Promise<string> {
  const { score, parts } = await scoreAnswers(answered, ANSWER_F1);
  const exact = percent(parts.exact_match ?? 0);
  return `F1 ${score.toFixed(3)} on ${counted(answered.length, 'question')}: it gets ${exact} exactly right.`;
}

async function describeScores(all: readonly Answered[], trainedKeys: ReadonlySet<string> | null): Promise<string[]> {
  const fresh = all.filter(({ question }) => !trainedKeys?.has(keyOf(question)));
  const share = `${formatCount(all.length - fresh.length)} of these ${counted(all.length, 'question')}`;
  const warning = `Warning: the run was trained on ${share}, so the scores are better than new ones will get.`;
  const lines = [...(fresh.length < all.length ? [warning] : []), '', `Answer ${await explain(all)}`];
  const parts = {
    'Without those trained on': fresh,
    'Where there is an answer': all.filter(hasAnswer),
    'Where there is none': all.filter((answered) => !hasAnswer(answered)),
  };
  for (const [name, part] of Object.entries(parts)) {
    if (part.length > 0 && part.length < all.length) lines.push(`  ${name}, ${await explain(part)}`);
  }
  return lines;
}

export async function evaluateAnswers(
  { opened, file }: { opened: OpenSpanRun; file: string },
  typed: QuestionOptions,
  { screen }: Context,
): Promise<void> {
  const { options, layout } = await chooseReading(file, opened.columns, typed);
  screen.line(`The file holds ${describeLayout(layout)}.`);
  let unlabelled = 0;
  async function* labelled(): AsyncGenerator<Question> {
    for await (const question of readQuestions(file, options)) {
      if (question.annotations === null) unlabelled++;
      else yield question;
    }
  }
  const trainedKeys = await readTrainedKeys(opened);
  const answerer = await openAnswerer(opened, { note: screen.line, resident: true });
  const all: Answered[] = [];
  try {
    for await (const answered of answerer.answer(labelled())) {
      if (all.push(answered) % QUESTIONS_PER_PROGRESS > 0) continue;
      screen.progress('Answering', null, counted(all.length, 'question'));
    }
  } finally {
    answerer.close();
  }
  if (all.length === 0) throw new MedalistError('input', `${file} gives no answers. To find them, use predict.`);
  if (unlabelled > 0) screen.line(`${counted(unlabelled, 'question')} without labels, set aside.`);
  if (!trainedKeys) screen.line('The run has no examples.arrow, so it cannot tell whether it trained on these.');
  screen.line((await describeScores(all, trainedKeys)).join('\n'));
}
