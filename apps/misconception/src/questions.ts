// What a fold's training rows tell of each question: its right answer, and the misconceptions that it brings out.
import { MedalistError } from '@medalist/core';
import type { Rules } from '@medalist/workflow';
import { z } from 'zod';
import { labelsOf, normalise } from './heads.ts';
import { JOINT, NO_MISCONCEPTION, partsOf } from './labels.ts';

const questionsSchema = z.array(
  z.object({ id: z.string(), rightAnswer: z.string().nullable(), misconceptions: z.array(z.string()) }),
);

/** What a ruled-out label keeps of its probability. Above 0, such labels stay in the model's order. */
const RULED_OUT = 1e-6;
/** Keeps a row whose every possible label has probability 0 from dividing by 0. */
const FLOOR = 1e-12;

export const questionRules: Rules<'questionId' | 'answer'> = {
  learn(rows): z.infer<typeof questionsSchema> {
    const seen = new Map<string, { timesRight: Map<string, number>; misconceptions: Set<string> }>();
    for (const { text, label } of rows) {
      const question = seen.get(text('questionId')) ?? {
        timesRight: new Map<string, number>(),
        misconceptions: new Set(),
      };
      seen.set(text('questionId'), question);
      const [answer, misconception] = [text('answer'), label('misconception')];
      if (label('answer') === 'True') question.timesRight.set(answer, (question.timesRight.get(answer) ?? 0) + 1);
      if (misconception !== null && misconception !== NO_MISCONCEPTION) question.misconceptions.add(misconception);
    }
    // Rows without an id are not one question.
    seen.delete('');
    return [...seen].map(([id, { timesRight, misconceptions }]) => ({
      id,
      // The commonest, since a few rows are mislabelled.
      rightAnswer: [...timesRight].sort((a, b) => b[1] - a[1])[0]?.[0] ?? null,
      misconceptions: [...misconceptions].sort(),
    }));
  },

  load(learned, targets) {
    const parsed = questionsSchema.safeParse(learned);
    if (!parsed.success) throw new MedalistError('run', "A fold's rules.json is damaged. Restore it, or train again.");
    const questions = new Map(parsed.data.map((question) => [question.id, question]));
    const labels = labelsOf(targets, JOINT).map(partsOf);
    return (outputs, text) => {
      const question = questions.get(text('questionId'));
      if (!question) return;
      const { rightAnswer, misconceptions } = question;
      const wrongFamily = rightAnswer === null ? null : text('answer') === rightAnswer ? 'False' : 'True';
      const joint = outputs(JOINT);
      labels.forEach(({ answer, misconception }, label) => {
        const isCandidate = misconception === NO_MISCONCEPTION || misconceptions.includes(misconception);
        joint[label] = ((joint[label] ?? 0) + FLOOR) * (isCandidate && answer !== wrongFamily ? 1 : RULED_OUT);
      });
      normalise(joint);
    };
  },
};
