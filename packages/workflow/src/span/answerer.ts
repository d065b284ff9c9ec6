// A stored run, answering questions that it has not seen.
import { at, MedalistError } from '@medalist/core';
import type { Question } from '@medalist/data';
import { loadSpanModel } from '@medalist/tasks';
import { loadTokenizer } from '@medalist/tokenize';
import { z } from 'zod';
import type { Member } from '../app.ts';
import type { PredictorOptions } from '../classify/predictor.ts';
import { startForPrediction } from '../run/engine.ts';
import { foldFiles, runFiles } from '../run/layout.ts';
import { appWithSetting } from '../run/manifest.ts';
import { openMember, type OpenMember } from '../run/member.ts';
import { openModels } from '../run/models.ts';
import { readMemberWeights } from '../tag/member-weights.ts';
import { answerOf, readThresholds } from './answers.ts';
import { type Answered, type Questions, type SpanConfig, spanConfig } from './description.ts';
import { type Guesses, mix } from './guesses.ts';
import { encodeQuestion } from './pieces.ts';
import { GROUP_SIZES, inGroups } from './streams.ts';

export interface Answerer {
  /** In order. The questions are read some at a time. */
  answer(questions: Questions, signal?: AbortSignal): AsyncGenerator<Answered>;
  close(): void;
}

interface Guesser {
  guess(questions: readonly Question[], signal?: AbortSignal): Promise<Guesses[]>;
  close(): void;
}

async function openBlend({ run, blended = [] }: Member<SpanConfig>, options: PredictorOptions): Promise<Guesser> {
  const members = blended.filter((member) => member !== null);
  const weights = await readMemberWeights(run, members.length);
  const guessers = await openModels(members, (member) => openGuesser(member, options), options.resident);
  return {
    async guess(questions, signal) {
      const all: Guesses[][] = [];
      await guessers.forEach(async (own) => all.push(await own.guess(questions, signal)));
      return mix(all, () => weights);
    },
    close: guessers.close,
  };
}

/** The mean of a run's models, or a blend's mixture. */
export async function openGuesser(member: Member<SpanConfig>, options: PredictorOptions): Promise<Guesser> {
  if (member.blended) return openBlend(member, options);
  const { run, config, folds } = member;
  const tokenizer = await loadTokenizer(run.tokenizer);
  await startForPrediction(config, options.note);
  const models = await openModels(folds, (fold) => loadSpanModel(foldFiles(run, fold).model), options.resident);
  return {
    async guess(questions, signal) {
      const encoded = questions.map((question) => encodeQuestion(tokenizer, { ...question, annotations: null }));
      const [rows, all] = [encoded.map(({ row }) => row), Array<Guesses[]>()];
      await models.forEach(async ({ predict }) =>
        all.push((await predict(rows, signal)).map((output, place) => at(encoded, place).toUnits(output))),
      );
      return mix(all);
    },
    close: models.close,
  };
}

export async function openAnswerer(member: Member<SpanConfig>, options: PredictorOptions): Promise<Answerer> {
  const thresholds = await readThresholds(member.run);
  const guesser = await openGuesser(member, options);
  return {
    async *answer(questions, signal) {
      for await (const group of inGroups(questions, GROUP_SIZES.predicted)) {
        for (const [place, guesses] of (await guesser.guess(group, signal)).entries()) {
          const question = at(group, place);
          yield { question, answer: answerOf(question, guesses, thresholds) };
        }
      }
    },
    close: () => guesser.close(),
  };
}

const answeringApp = (folder: string) => appWithSetting(runFiles(folder), 'answerlessShare');

export const isSpanRun = async (folder: string) => (await answeringApp(folder)) !== undefined;

/** Opens any app's run of span answering, without that app's own settings. */
export async function openSpanRun(folder: string): Promise<OpenMember<SpanConfig>> {
  const name = await answeringApp(folder);
  if (name !== undefined) return openMember({ name, settings: z.object(spanConfig.shape) }, runFiles(folder));
  throw new MedalistError(
    'run',
    `${folder} is not a run that answers questions. Check the path, or train one with --task span.`,
  );
}
