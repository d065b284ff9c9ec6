import { at } from '@medalist/core';
import type { Question } from '@medalist/data';
import type { AnswerOutcome } from '@medalist/metrics';
import type { Example, Figure, Mark } from '@medalist/report';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import { readStoredQuestions } from '../span/dataset.ts';
import {
  type Answered,
  type Part,
  PARTS,
  type ShortAnswer,
  type SpanAnswering,
  type SpanConfig,
} from '../span/description.ts';
import { spanReport } from '../span/report.ts';
import { truthsOf } from '../span/scoring.ts';
import { readAnsweredOutOfFold } from '../span/summary.ts';
import { charRangeOf, textOf } from '../span/units.ts';
import { keepHighest, measureTexts, MISTAKES_NOTE, percent, SHOWN_MISTAKES, SHOWN_SAMPLES } from './figures.ts';
import type { Findings, FindingsJob, Reporting } from './hooks.ts';

type Judged = Answered & { outcome: Record<Part, AnswerOutcome> };

const OUTCOMES: readonly (readonly [AnswerOutcome, string])[] = [
  ['right', 'answered rightly'],
  ['blank', 'rightly left blank'],
  ['wrong', 'answered wrongly'],
  ['spurious', 'answered, but has no answer'],
  ['missed', 'left blank, but has an answer'],
];

/** Of a right answer, only that. Otherwise also what the first annotator to answer marked. */
function marksOf({ question, answer, outcome }: Judged, part: Part): Mark[] {
  function mark(range: ShortAnswer | null, tone: Mark['tone'], label: string): Mark[] {
    if (range === null || typeof range === 'string') return [];
    const chars = charRangeOf(question, range);
    return [part === 'long' ? { ...chars, tone: 'context', label: `${label} long answer` } : { ...chars, tone, label }];
  }
  if (outcome[part] === 'right') return mark(answer[part], 'right', 'right');
  const byAnnotator = (question.annotations ?? []).map((own) => truthsOf({ ...question, annotations: [own] }, part));
  const truths = byAnnotator.find(({ length }) => length > 0) ?? [];
  return [...mark(answer[part], 'wrong', 'predicted'), ...truths.flatMap((truth) => mark(truth, 'missed', 'labelled'))];
}

function toExample(judged: Judged): Example {
  const { question, answer, outcome } = judged;
  const truths = new Set(truthsOf(question, 'short').map((truth) => textOf(question, truth)));
  const given = `${answer.text || 'no short answer'} (${percent(answer.confidence)})`;
  return {
    source: `id ${question.id}`,
    verdicts:
      outcome.short === 'right'
        ? [{ tone: 'right', text: given }]
        : [
            { tone: 'missed', text: `labelled: ${[...truths].join(' | ') || 'no short answer'}` },
            { tone: 'wrong', text: `predicted: ${given}` },
          ],
    passages: [
      { name: 'question', text: question.question },
      { name: 'context', text: question.context, marks: PARTS.toReversed().flatMap((part) => marksOf(judged, part)) },
    ],
  };
}

async function predictionFigures(answers: AsyncIterable<Judged>, parts: readonly Part[]): Promise<Figure[]> {
  const counts = OUTCOMES.map(() => ({ long: 0, short: 0 }));
  const right = keepHighest<Example>(SHOWN_SAMPLES);
  const [wrong, missed] = [keepHighest<Example>(SHOWN_MISTAKES / 2), keepHighest<Example>(SHOWN_MISTAKES / 2)];
  const lists = { right, wrong, missed, spurious: wrong, blank: undefined };
  for await (const judged of answers) {
    const { outcome, answer } = judged;
    for (const part of parts)
      at(
        counts,
        OUTCOMES.findIndex(([name]) => name === outcome[part]),
      )[part]++;
    lists[outcome.short]?.offer(answer.confidence, () => toExample(judged));
  }
  const examples = (title: string, list: typeof right): Figure => ({ kind: 'examples', title, examples: list.items() });
  return [
    {
      ...{ kind: 'table', title: 'Outcomes', header: ['questions', ...parts.map((part) => `${part} answer`)] },
      rows: OUTCOMES.map(([, name], place) => [name, ...parts.map((part) => at(counts, place)[part])]),
    },
    { ...examples('Answers in their text', right), note: 'The surest of the right short answers.' },
    { ...examples('Most confident mistakes: answered', wrong), note: MISTAKES_NOTE },
    examples('Most confident mistakes: left blank', missed),
  ];
}

function kindOf(question: Question): string {
  const [short] = truthsOf(question, 'short');
  if (short !== undefined) return typeof short === 'string' ? short : 'short';
  return truthsOf(question, 'long').length > 0 ? 'only long' : 'none';
}

async function dataFigures(run: RunFiles): Promise<Figure[]> {
  const [contexts, questions, answers] = [measureTexts(), measureTexts(), measureTexts()];
  const kinds = new Map<string, number>();
  for await (const { question, split } of readStoredQuestions(run)) {
    if (split !== 'train') break;
    const kind = kindOf(question);
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    contexts.add(question.context);
    questions.add(question.question);
    if (kind === 'short') answers.add(textOf(question, at(truthsOf(question, 'short'), 0)));
  }
  return [
    contexts.figure('Length of contexts', 'questions'),
    questions.figure('Length of questions', 'questions'),
    answers.figure('Length of short answers', 'questions'),
    { kind: 'bars', title: 'Kinds of answer', unit: 'questions', counts: [...kinds] },
  ];
}

async function findings({ metric }: SpanAnswering, { run, config, folds }: FindingsJob<SpanConfig>): Promise<Findings> {
  const { answering } = await readJson(run.metrics, z.object({ answering: spanReport.optional() }), 'run');
  const scores = new Map(Object.entries(answering?.parts ?? {}));
  const found = { data: await dataFigures(run), breakdown: { title: 'Scores by part', scores } };
  if (folds.length === 0) return { ...found, sections: [] };
  const parts = metric.compares === 'units' ? PARTS : (['short'] as const);
  const thresholds = parts.map((part) => `${part} ${answering?.thresholds[part].toFixed(3) ?? ''}`);
  const table: Figure = {
    ...{ kind: 'table', title: found.breakdown.title, header: ['part', 'score'] },
    note: `Cross-validated. The thresholds for new questions: ${thresholds.join(', ')}.`,
    rows: Array.from(scores, ([part, share]) => [part, { share }]),
  };
  const figures = await predictionFigures(readAnsweredOutOfFold(run, { folds, config, metric }), parts);
  return { ...found, sections: [{ title: 'Predictions', figures: [table, ...figures] }] };
}

export const spanReporting = (description: SpanAnswering): Reporting<SpanConfig> => ({
  findings: (job) => findings(description, job),
});
