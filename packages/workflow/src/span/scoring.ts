// A metric's verdict on answers.
import { MedalistError } from '@medalist/core';
import type { Question } from '@medalist/data';
import {
  type AnswerOutcome,
  answerOutcome,
  type Credit,
  microF1Credit,
  pooledCredit,
  textScores,
} from '@medalist/metrics';
import type { Answered, Part, ShortAnswer, SpanMetric } from './description.ts';
import { keyOf, textOf } from './units.ts';

export type Verdict = Credit & { outcome: AnswerOutcome };
export type Verdicts = Record<Part, Verdict>;
export type GivenAnswer = Record<Part, ShortAnswer | null>;

export interface SpanScores {
  score: number;
  /** `long_f1` and `short_f1`, or `exact_match`. */
  parts: Record<string, number>;
}

/** Every annotator's answers. */
export function truthsOf({ annotations, where }: Question, part: Part): ShortAnswer[] {
  if (!annotations) throw new MedalistError('input', `${where} has no answers to score against. Use a labelled file.`);
  return annotations.flatMap(({ long, short, yesNo }) => (part === 'long' ? (long ?? []) : (yesNo ?? short)));
}

export function judge(question: Question, answer: GivenAnswer, { compares }: SpanMetric): Verdicts {
  function byUnits(part: Part): Verdict {
    const own = answer[part];
    const outcome = answerOutcome(truthsOf(question, part).map(keyOf), own && keyOf(own));
    return { outcome, ...microF1Credit(outcome) };
  }
  if (compares === 'units') return { long: byUnits('long'), short: byUnits('short') };
  const truths = truthsOf(question, 'short').map((truth) => textOf(question, truth));
  const { outcome, f1 } = textScores(truths, textOf(question, answer.short));
  return { long: { ...byUnits('long'), credit: 0, weight: 0 }, short: { outcome, credit: f1, weight: 1 } };
}

export function scoreVerdicts(verdicts: readonly Verdicts[], { compares }: SpanMetric): SpanScores {
  const [longs, shorts] = [verdicts.map(({ long }) => long), verdicts.map(({ short }) => short)];
  const exact = shorts.map(({ outcome }) => ({
    credit: Number(outcome === 'right' || outcome === 'blank'),
    weight: 1,
  }));
  return {
    score: pooledCredit([...longs, ...shorts]),
    parts:
      compares === 'units'
        ? { long_f1: pooledCredit(longs), short_f1: pooledCredit(shorts) }
        : { exact_match: pooledCredit(exact) },
  };
}

export async function scoreAnswers(
  answered: Iterable<Answered> | AsyncIterable<Answered>,
  metric: SpanMetric,
): Promise<SpanScores> {
  const verdicts: Verdicts[] = [];
  for await (const { question, answer } of answered) verdicts.push(judge(question, answer, metric));
  return scoreVerdicts(verdicts, metric);
}
