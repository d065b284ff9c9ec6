// Answering questions from code. Like the rest of the library, it prints nothing.
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { type Question, questionOf } from '@medalist/data';
import { openAnswerer, runFiles } from '@medalist/workflow';
import { z } from 'zod';
import { type LoadOptions, prepareJob, type TrainOptions } from '../library.ts';
import { trainRequest } from '../training.ts';
import { type FoundAnswer, locateAnswer } from './predict.ts';
import { askedSpanSettings, openSpanned, type SpanSettings } from './recipe.ts';
import { requestAnswerer } from './training.ts';

export interface TrainAnswererOptions extends Omit<TrainOptions, 'text' | 'label' | 'settings'> {
  /** The columns of a file of rows, where their names are not the usual ones. */
  question?: string;
  context?: string;
  label?: string;
  /** Whatever `--set` takes. The rest is chosen from the data. */
  settings?: Partial<SpanSettings>;
}

export interface TrainAnswererResult {
  /** The run's absolute path, for `loadAnswerer`. */
  folder: string;
  /** SQuAD's two scores on the held-out questions, from 0 to 1. */
  scores: { f1: number | null; exactMatch: number | null };
}

export async function trainAnswerer(options: TrainAnswererOptions): Promise<TrainAnswererResult> {
  const { question = null, context: contextColumn = null, label = null, id = null } = options;
  const { job, context } = await prepareJob(options, askedSpanSettings);
  const columns = { questionColumn: question, contextColumn, labelColumn: label, idColumn: id };
  const { oof, answering } = await trainRequest(await requestAnswerer({ ...job, columns }, context), job, context);
  return { folder: job.run.folder, scores: { f1: oof, exactMatch: answering?.parts.exact_match ?? null } };
}

const inputSchema = z.object({ question: z.string(), context: z.string() });

export type QuestionInput = z.infer<typeof inputSchema>;

export interface QuestionAnswerer {
  /** Many inputs in one call are much faster than one at a time. */
  answer(inputs: readonly QuestionInput[]): Promise<FoundAnswer[]>;
  answer(input: QuestionInput): Promise<FoundAnswer>;
  /** Frees the weights. */
  close(): void;
}

function toQuestion(input: unknown, place: number): Question {
  const where = `Input ${place + 1}`;
  const texts = inputSchema.safeParse(input).data;
  if (texts) return questionOf({ ...texts, id: String(place), where });
  throw new MedalistError('input', `${where} is not what an answerer reads. Give { question, context }, both strings.`);
}

/** Loads a span run or a blend. It needs nothing outside its folder, and no network. */
export async function loadAnswerer(folder: string, { log }: Pick<LoadOptions, 'log'> = {}): Promise<QuestionAnswerer> {
  const opened = await openSpanned(runFiles(resolve(folder)));
  const answerer = await openAnswerer(opened, { note: (text) => log?.(text), resident: true });
  let isClosed = false;

  function answer(inputs: readonly QuestionInput[]): Promise<FoundAnswer[]>;
  function answer(input: QuestionInput): Promise<FoundAnswer>;
  async function answer(given: unknown): Promise<FoundAnswer | FoundAnswer[]> {
    if (isClosed) throw new MedalistError('run', `The answerer of ${folder} is closed. Load it again.`);
    const found: FoundAnswer[] = [];
    for await (const answered of answerer.answer([given].flat().map(toQuestion))) found.push(locateAnswer(answered));
    return Array.isArray(given) ? found : at(found, 0);
  }

  function close(): void {
    if (!isClosed) answerer.close();
    isClosed = true;
  }

  return { answer, close };
}
