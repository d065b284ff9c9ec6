// Writing, scoring and voting over submissions, which have a long and a short line for each question.
import { at, MedalistError } from '@medalist/core';
import { writeCsv } from '@medalist/data';
import type { SubmitJob, VoteJob } from '../app.ts';
import { submissionOf } from '../classify/score.ts';
import { counted } from '../cli/format.ts';
import { openGuesser } from './answerer.ts';
import { choose, readThresholds } from './answers.ts';
import { idsAt, readIndex, testRowsOf } from './dataset.ts';
import { type Part, PARTS, type ShortAnswer, type SpanAnswering, type SpanConfig } from './description.ts';
import { type Guesses, mix, readTestGuesses } from './guesses.ts';
import { type GivenAnswer, judge, scoreVerdicts, type Verdicts } from './scoring.ts';
import { GROUP_SIZES, inGroups, uniqueQuestions } from './streams.ts';
import { keyOf } from './units.ts';

async function writeAnswers(description: SpanAnswering, path: string, answers: readonly [string, GivenAnswer][]) {
  const format = submissionOf(description);
  const rows = answers.flatMap(([id, answer]) => PARTS.map((part) => format.toRow({ id, part, answer: answer[part] })));
  await writeCsv(path, format.header, rows);
  return rows.length;
}

/** Each question must have both of its lines, once. */
async function readAnswers(description: SpanAnswering, path: string): Promise<Map<string, GivenAnswer>> {
  const found = new Map<string, Partial<GivenAnswer>>();
  for await (const { id, part, answer, where } of submissionOf(description).read(path)) {
    if (found.get(id)?.[part] !== undefined) {
      throw new MedalistError('input', `${where}: question ${id} already has a ${part} answer. Keep one of them.`);
    }
    found.set(id, { ...found.get(id), [part]: answer });
  }
  return new Map(
    Array.from(found, ([id, { long, short }]) => {
      if (long !== undefined && short !== undefined) return [id, { long, short }];
      const part = long === undefined ? 'long' : 'short';
      throw new MedalistError('input', `${path} has no ${part} line for question ${id}. Add one, even if blank.`);
    }),
  );
}

const unmatched = (id: string, has: string, lacks: string) =>
  new MedalistError('input', `Question ${id} is in ${has}, but not in ${lacks}. Both files need the same ids.`);

async function guessTest(
  description: SpanAnswering,
  member: SubmitJob<SpanConfig>['members'][number],
  note: SubmitJob<SpanConfig>['note'],
): Promise<{ ids: string[]; guesses: Guesses[] }> {
  const { run, folds, freshTestFile: path } = member;
  if (path === null) {
    const index = await readIndex(run);
    return { ids: idsAt(index, testRowsOf(index)), guesses: await readTestGuesses(run, index, folds) };
  }
  const guesser = await openGuesser(member, { note, resident: false });
  try {
    const [ids, guesses] = [Array<string>(), Array<Guesses[]>()];
    for await (const group of inGroups(uniqueQuestions(path, description.read(path)), GROUP_SIZES.predicted)) {
      note(`Predicting afresh: ${counted(group.length, ids.length > 0 ? 'more question' : 'question')}.`);
      for (const { id } of group) ids.push(id);
      guesses.push(await guesser.guess(group));
    }
    return { ids, guesses: guesses.flat() };
  } finally {
    guesser.close();
  }
}

/** Decodes the mean of the members, each counting equally, as the first of them decodes. */
export async function submit(
  description: SpanAnswering,
  { members, output, note }: SubmitJob<SpanConfig>,
): Promise<number> {
  submissionOf(description);
  const thresholds = await readThresholds(at(members, 0).run);
  if (members.length > 1) note("The first run's thresholds decode the mean. blend searches new ones.");
  const tests = [];
  for (const member of members) tests.push(await guessTest(description, member, note));
  const { ids } = at(tests, 0);
  const answers = mix(tests.map(({ guesses }) => guesses)).map((guesses, place): [string, GivenAnswer] => [
    at(ids, place),
    choose(guesses, thresholds),
  ]);
  return writeAnswers(description, output, answers);
}

export async function scoreSubmission(
  description: SpanAnswering,
  { truth, submission }: { truth: string; submission: string },
): Promise<number> {
  const waiting = await readAnswers(description, submission);
  const verdicts: Verdicts[] = [];
  for await (const question of uniqueQuestions(truth, description.read(truth))) {
    const answer = waiting.get(question.id);
    if (!answer) throw unmatched(question.id, truth, submission);
    waiting.delete(question.id);
    verdicts.push(judge(question, answer, description.metric));
  }
  for (const id of waiting.keys()) throw unmatched(id, submission, truth);
  return scoreVerdicts(verdicts, description.metric).score;
}

/** A line gets its commonest answer if at least half of the submissions answer it. The earliest breaks ties. */
export async function vote(description: SpanAnswering, { submissions, output }: VoteJob): Promise<number> {
  const all: Map<string, GivenAnswer>[] = [];
  for (const path of submissions) {
    const answers = await readAnswers(description, path);
    const [first = answers] = all;
    for (const id of first.keys()) if (!answers.has(id)) throw unmatched(id, at(submissions, 0), path);
    for (const id of answers.keys()) if (!first.has(id)) throw unmatched(id, path, at(submissions, 0));
    all.push(answers);
  }
  function winner(id: string, part: Part): ShortAnswer | null {
    const given = all.flatMap((answers) => answers.get(id)?.[part] ?? []);
    const count = (answer: ShortAnswer) => given.filter((other) => keyOf(other) === keyOf(answer)).length;
    return 2 * given.length < all.length
      ? null
      : given.reduce((best, next) => (count(next) > count(best) ? next : best));
  }
  const ids = [...at(all, 0).keys()];
  return writeAnswers(
    description,
    output,
    ids.map((id) => [id, { long: winner(id, 'long'), short: winner(id, 'short') }]),
  );
}
