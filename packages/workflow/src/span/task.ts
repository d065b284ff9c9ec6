import { MedalistError } from '@medalist/core';
import type { Task } from '../app.ts';
import { spanExporting } from '../export/span.ts';
import { spanReporting } from '../report/span.ts';
import { numberedFolds } from '../run/results.ts';
import { usesEncoder } from '../settings.ts';
import { blendSpanRuns } from './blend.ts';
import { decodingSettings, type SpanAnswering, type SpanConfig, trainingSettings } from './description.ts';
import { prepare } from './prepare.ts';
import { describeReport } from './report.ts';
import { scoreSubmission, submit, vote } from './submissions.ts';
import { summarise } from './summary.ts';
import { openTrainer } from './trainer.ts';

/** The task that a description of span answering amounts to. */
export function spanTask<Config extends SpanConfig>(description: SpanAnswering): Task<Config> {
  const { metric } = description;
  return {
    metric: metric.name,
    columns: [],
    trainingKeys: Object.keys(trainingSettings.shape),
    decodingKeys: Object.keys(decodingSettings.shape),
    checkConfig(config) {
      if (!usesEncoder(config))
        throw new MedalistError('config', 'TF-IDF cannot find answers. Give --model an encoder.');
      if (config.foldColumn !== null) {
        throw new MedalistError('config', 'Questions have no foldColumn. Use folds, or a validation file.');
      }
    },
    textReader: () => ({
      columns: ['text'],
      read: (cell) => [cell('text')],
      async *readFile(path) {
        let last: string | undefined;
        for await (const { question, context } of description.read(path)) {
          yield question;
          if (context !== last) yield (last = context);
        }
      },
    }),
    prepare: (job) => prepare(description, job),
    openTrainer: (job) => openTrainer(description, job),
    summarise: (run, results, config) => summarise(run, { folds: numberedFolds(results), config, metric }),
    describe: ({ answering }) => (answering ? describeReport(answering, metric) : []),
    submit: (job) => submit(description, job),
    score: (files) => scoreSubmission(description, files),
    blend: (job, context) => blendSpanRuns(description, job, context),
    vote: (job) => vote(description, job),
    ...spanReporting(description),
    ...spanExporting(description),
  };
}
