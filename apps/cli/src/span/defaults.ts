// A span run's settings that are chosen from the data.
import { at, MedalistError } from '@medalist/core';
import type { Question } from '@medalist/data';
import {
  type Context,
  counted,
  DEFAULT_PRESET,
  findOrigin,
  findPreset,
  type Origin,
  pretrainConfig,
  usesEncoder,
} from '@medalist/workflow';
import { addCount, type Counts, sum } from '../profile/cells.ts';
import { Chooser } from '../profile/chooser.ts';
import {
  chooseRates,
  chooseSchedule,
  chooseSplit,
  countingTokenizer,
  fitMaxTokens,
  PRESETS,
  suggestModel,
} from '../profile/defaults.ts';
import { createSampler } from '../profile/rows.ts';
import type { JobWith } from '../training.ts';
import { askedSpanSettings, readLabelled, type SpanColumns, type SpanSettings } from './recipe.ts';

/** It has learned SQuAD 2.0, questions without an answer included, so a few hundred questions are enough to adapt it. */
const ENGLISH_MODEL = 'deepset/tinyroberta-squad2';
export const FIXED_SPAN_DEFAULTS = { model: ENGLISH_MODEL, maxTokens: 384 } as const;

/** With a title on more of the questions than this, folds by title would be lopsided. */
const MAX_TITLE_SHARE = 0.2;
const COVERED_ANSWERS = 0.99;
const MANY_WINDOWS = 20_000;

async function profileQuestions({ data, columns }: JobWith<SpanColumns>) {
  const sample: Question[] = [];
  const offer = createSampler(sample);
  const titles: Counts = new Map();
  const counts = { train: 0, extra: 0 };
  for await (const question of readLabelled(data.train, columns)) {
    offer(question);
    addCount(titles, question.document);
    counts.train++;
  }
  if (counts.train === 0) {
    throw new MedalistError('input', `${data.train} has no questions. Check that it is the right file.`);
  }
  for (const path of data.extra) {
    for await (const question of readLabelled(path, columns)) {
      offer(question);
      counts.extra++;
    }
  }
  return { sample, counts, titleShare: [...titles.values()].reduce((a, b) => Math.max(a, b)) / counts.train };
}

async function chooseSpanModel(chooser: Chooser<SpanSettings>, sample: readonly Question[], preset: string) {
  if (!chooser.isOpen('model')) return;
  const texts = sample.map(({ question, context }) => `${question} ${context}`);
  const [model, reason] = await suggestModel(texts, preset);
  if (model !== findPreset(PRESETS, DEFAULT_PRESET).english) chooser.offer('model', model, reason);
  else chooser.offer('model', ENGLISH_MODEL, `${reason}, and this encoder already answers questions`);
}

/** Returns about how many windows and tokens the encoder reads of a question. */
async function chooseLengths(chooser: Chooser<SpanSettings>, sample: readonly Question[], origin: Origin) {
  fitMaxTokens(chooser, origin);
  const tokenizer = await countingTokenizer(origin);
  const lengthOf = (text: string) => tokenizer.ids(text).length;
  const answers = sample
    .flatMap(({ context, annotations }) =>
      (annotations ?? []).flatMap(({ short }) => short.map(({ start, end }) => lengthOf(context.slice(start, end)))),
    )
    .sort((a, b) => a - b);
  const longAnswer = answers.length === 0 ? 0 : at(answers, Math.floor(COVERED_ANSWERS * (answers.length - 1)));
  if (longAnswer > chooser.settings.answerTokens) {
    chooser.offer('answerTokens', longAnswer, `${100 * COVERED_ANSWERS}% of the answers are at most this long`);
  }
  const lengths = sample.map(({ question, context }) => lengthOf(question) + lengthOf(context));
  const windows = sum(lengths.map((length) => Math.ceil(length / chooser.settings.maxTokens)));
  return { windows: windows / sample.length, tokens: sum(lengths) / sample.length };
}

/** Fills in what the user's choices leave open, with a reason for each. Downloads the encoder if it must. */
export async function chooseSpanDefaults(job: JobWith<SpanColumns>, context: Context) {
  const { preset } = job;
  findPreset(PRESETS, preset);
  const chooser = new Chooser(askedSpanSettings, job.choices, FIXED_SPAN_DEFAULTS);
  const { sample, counts, titleShare } = await profileQuestions(job);
  await chooseSpanModel(chooser, sample, preset);
  const hasValidFile = job.data.valid !== null;
  if (titleShare > MAX_TITLE_SHARE) chooser.offer('groupBy', 'context', 'there are too few titles to split by');
  const questions = chooseSplit(chooser, counts, { hasValidFile, preset });
  if (usesEncoder(chooser.settings)) {
    const origin = await findOrigin(pretrainConfig.parse(chooser.settings), context);
    const { windows, tokens } = await chooseLengths(chooser, sample, origin);
    const rows = Math.round(questions * windows);
    if (chooser.settings.model === ENGLISH_MODEL) {
      const reason = `for ${counted(rows, 'window')}, and an encoder that needs only adapting`;
      chooser.offer('epochs', rows < MANY_WINDOWS ? 2 : 1, reason);
    } else chooseSchedule(chooser, { rows, tokens: questions * tokens }, preset);
    chooseRates(chooser, origin);
  }
  return { settings: chooser.settings, reasons: chooser.describe() };
}
