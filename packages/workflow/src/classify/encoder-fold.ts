// The encoder's part in a fold.
import { at } from '@medalist/core';
import { type Outputs, outputWidth } from '@medalist/data';
import { classifySettings, type EpochSummary, isAugmented, openClassifyTrainer } from '@medalist/tasks';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, TrainerJob } from '../app.ts';
import { type Dataset, takeExamples, takeTruth } from './dataset.ts';
import type { Classification, ClassifyConfig } from './description.ts';
import { type Decoder, groupsOf, networkOf } from './fold-model.ts';
import type { Split } from '../run/folds.ts';
import { reported } from './labels.ts';
import { readMarks } from './marks.ts';
import { meanScore, metricName, scoreTarget, scoreTargets } from './scoring.ts';
import { inputsOf, readEncoderRows } from './tokens.ts';

/** One training of a fold's models. */
export interface Lesson<Config> extends Pick<FoldJob, 'seed' | 'signal' | 'onEvent'> {
  /** The run's, with any pseudo-labels. */
  dataset: Dataset<Config>;
  split: Split;
  /** A model whose file is null is not stored. */
  files: { checkpoint: string; model: string | null; tfidf: string | null };
}

export interface EncoderOutcome {
  /** Of the reported targets. */
  valid: Outputs[];
  test: Outputs[];
  training: Omit<FoldOutcome, 'score'>;
}

export async function openEncoderTrainer<Config extends ClassifyConfig>(
  description: Classification<Config>,
  dataset: Dataset<Config>,
  { config, modelFolder, run, scratchFolder }: TrainerJob<Config> & { modelFolder: string },
) {
  const { targets } = dataset;
  const trained = targets.filter((target) => target.weight?.(config) !== 0);
  const rows = await readEncoderRows(inputsOf(description, config), run, dataset);
  const trainer = openClassifyTrainer({
    ...{ modelFolder, scratchFolder, network: networkOf(description, config) },
    marks: isAugmented(config) ? await readMarks(run.tokenizer) : undefined,
    // Stripped of the run's other settings, which would otherwise be stored with the model.
    settings: z.object(classifySettings.shape).parse(config),
    targets: targets.map((target) => ({ ...target, weight: target.weight?.(config) ?? 1 })),
    rows: { ...rows, groups: groupsOf(description, dataset), truths: targets.map(({ truth }) => truth) },
  });

  async function fit(lesson: Lesson<Config>, decode: Decoder['encoder']): Promise<EncoderOutcome> {
    const { split, seed, files, signal, onEvent } = lesson;
    const valid = takeExamples(dataset, split.validRows);
    const predicted = reported(targets);
    const truths = predicted.map((target) => takeTruth(target, split.validRows));
    const scoreOf = (outputs: readonly Outputs[]) => meanScore(scoreTargets(predicted, truths, outputs));
    const headScoresOf = (heads: readonly Outputs[]) =>
      trained.map((target): [string, number | null] => [
        `${target.name} ${target.metric.name}`,
        scoreTarget(target, takeTruth(target, split.validRows), at(heads, targets.indexOf(target))),
      ]);

    const uniform = predicted
      .map(outputWidth)
      .map((width) => new Float32Array(valid.ids.length * width).fill(1 / width));
    const scorable = scoreOf(uniform) !== null;
    if (!scorable && split.validRows.length > 0) {
      const text = `${metricName(targets)} is undefined on these validation rows. Epochs are ranked by their loss.`;
      onEvent({ kind: 'note', text });
    }
    // The stand-in must not be shown or stored as the metric.
    const shown = (summary: EpochSummary) => (scorable ? summary : { ...summary, validScore: null });

    const { validOutputs, testOutputs, history, ...counts } = await trainer.fit({
      ...{ ...split, seed, signal, checkpointFile: files.checkpoint, modelFile: files.model },
      truths: lesson.dataset.targets.map(({ truth }) => truth),
      score: (heads, loss, exits) => ({
        score: scoreOf(decode(valid, heads)) ?? -loss,
        headScores: Object.fromEntries([
          ...(trained.length > 1 ? headScoresOf(heads) : []),
          ...(exits.size > 1 ? [...exits] : []).map(([layer, own]): [string, number | null] => [
            `layer ${layer}`,
            scoreOf(decode(valid, own)),
          ]),
        ]),
      }),
      onEvent: (event) => onEvent(event.kind === 'epoch' ? { ...event, summary: shown(event.summary) } : event),
    });
    return {
      valid: decode(valid, validOutputs),
      test: decode(takeExamples(dataset, split.testRows), testOutputs),
      training: { ...counts, history: history.map(shown) },
    };
  }

  return { fit, close: () => trainer.close() };
}
