import { MedalistError } from '@medalist/core';
import type { Task } from '../app.ts';
import { tagExporting } from '../export/tag.ts';
import { tagReporting } from '../report/tag.ts';
import { usesEncoder } from '../settings.ts';
import { blendTagRuns } from './blend.ts';
import { activeRefinements } from './decoder.ts';
import { decodingSettings, type TagConfig, type Tagging, trainingSettings } from './description.ts';
import { prepare } from './prepare.ts';
import { describeReport } from './report.ts';
import { scoreSubmission, submit, vote } from './submissions.ts';
import { summarise } from './summary.ts';
import { openTrainer } from './trainer.ts';

/** The task that a description of a tagging amounts to. */
export function tagTask<Config extends TagConfig>(description: Tagging<Config>): Task<Config> {
  const { metric, decodingKeys = [] } = description;
  return {
    metric: metric.name,
    columns: [],
    trainingKeys: [...Object.keys(trainingSettings.shape), ...decodingKeys],
    decodingKeys: [...Object.keys(decodingSettings.shape), ...decodingKeys],
    checkConfig(config) {
      if (!usesEncoder(config)) throw new MedalistError('config', 'TF-IDF cannot tag. Give --model an encoder.');
      if (config.foldColumn !== null) {
        throw new MedalistError('config', 'Tagging reads no foldColumn. Use folds, or a validation file.');
      }
      activeRefinements(description, config);
    },
    textReader: () => ({
      columns: ['text'],
      read: (cell) => [cell('text')],
      async *readFile(path) {
        for await (const { text } of description.read(path)) yield text;
      },
    }),
    prepare: (job) => prepare(description, job),
    openTrainer: (job) => openTrainer(description, job),
    summarise: (run, results, config) => summarise(description, run, { results, config }),
    describe: ({ tagging }) => (tagging ? describeReport(tagging, metric) : []),
    submit: (job) => submit(description, job),
    score: (files) => scoreSubmission(description, files),
    blend: (job, context) => blendTagRuns(description, job, context),
    vote: (job) => vote(description, job),
    ...tagReporting(description),
    ...tagExporting(description),
  };
}
