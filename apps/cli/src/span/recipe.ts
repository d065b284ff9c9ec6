// From a span run's config to the task that it stands for.
import { MedalistError } from '@medalist/core';
import {
  quote,
  type Question,
  type QuestionLayout,
  questionLayout,
  type QuestionOptions,
  readQuestions,
  untitledDocument,
} from '@medalist/data';
import { ANSWER_F1, openSpanRun, type Recipe, type RunFiles, spanConfig, spanTask } from '@medalist/workflow';
import { z } from 'zod';
import { unlessRefused } from '../refusals.ts';

export const SPAN_APP = 'medalist-span';

/** What a user may set. */
export const askedSpanSettings = z.strictObject({
  ...spanConfig.shape,
  /** Questions that share this share a fold. */
  groupBy: z.enum(['title', 'context']).default('title'),
});

/** Each is null where it has a usual name. */
export const spanColumns = z.object({
  questionColumn: z.string().nullable().default(null),
  contextColumn: z.string().nullable().default(null),
  labelColumn: z.string().nullable().default(null),
  idColumn: z.string().nullable().default(null),
});

export const storedSpanSettings = z.strictObject({ ...askedSpanSettings.shape, ...spanColumns.shape });

export type SpanSettings = z.infer<typeof askedSpanSettings>;
export type SpanColumns = z.infer<typeof spanColumns>;
export type SpanRunConfig = z.infer<typeof storedSpanSettings>;

export function optionsOf({
  questionColumn,
  contextColumn,
  labelColumn,
  idColumn,
}: Partial<SpanColumns>): QuestionOptions {
  return {
    ...{ question: questionColumn ?? undefined, context: contextColumn ?? undefined },
    ...{ answers: labelColumn ?? undefined, id: idColumn ?? undefined },
  };
}

export function readLabelled(path: string, columns: SpanColumns): AsyncGenerator<Question> {
  return readQuestions(path, { ...optionsOf(columns), labels: 'required' });
}

export function spanRecipeOf(config: SpanRunConfig): Recipe<SpanRunConfig> {
  async function* read(path: string): AsyncGenerator<Question> {
    for await (const question of readLabelled(path, config)) {
      yield config.groupBy === 'title' ? question : { ...question, document: untitledDocument(question.context) };
    }
  }
  return { name: SPAN_APP, settings: storedSpanSettings, task: spanTask<SpanRunConfig>({ read, metric: ANSWER_F1 }) };
}

export function describeLayout(found: QuestionLayout): string {
  if (found.layout === 'articles') return 'questions in the SQuAD layout';
  const { question, context, answers } = found.columns;
  const labels = answers === undefined ? '' : `, and answers in ${quote(answers)}`;
  return `questions in ${quote(question)} about the texts in ${quote(context)}${labels}`;
}

export type OpenSpanRun = Awaited<ReturnType<typeof openSpanned>>;

/** A span run or a blend, of this command or of an app. */
export async function openSpanned({ folder }: RunFiles) {
  const member = await openSpanRun(folder);
  return { ...member, columns: spanColumns.parse(member.manifest.config) };
}

/** What `--text` and `--label` say. */
export function typedColumns(texts: readonly string[], labels: readonly string[]): Omit<SpanColumns, 'idColumn'> {
  if ((texts.length === 0 || texts.length === 2) && labels.length <= 1) {
    return { questionColumn: texts[0] ?? null, contextColumn: texts[1] ?? null, labelColumn: labels[0] ?? null };
  }
  throw new MedalistError(
    'config',
    'Answering reads a question and its context. Give --text twice, in that order, or not at all, and --label once at most.',
  );
}

/** How to read a new file: by the columns typed now, then by the run's if the file has them, or else by the usual names. */
export async function chooseReading(file: string, columns: SpanColumns, typed: QuestionOptions) {
  const stored = optionsOf(columns);
  const { question = stored.question, context = stored.context, answers = stored.answers } = typed;
  const read = async (options: QuestionOptions) => ({ options, layout: await questionLayout(file, options) });
  return (await unlessRefused(read({ ...typed, question, context, answers }))) ?? read(typed);
}
