import { classifySettings } from '@medalist/tasks';
import type { Task } from '../app.ts';
import type { Classification, ClassifyConfig } from './description.ts';
import { writeExamples } from './examples.ts';
import { writeFolds } from './folds.ts';
import { checkLimits, writeTokens } from './rows.ts';
import { scoreFolds, scoreSubmission } from './score.ts';
import { submit } from './submit.ts';
import { openTrainer } from './trainer.ts';

/** The task that a description of a classification competition amounts to. */
export function classifyTask<Config extends ClassifyConfig, Column extends string, Text extends string>(
  description: Classification<Config, Column, Text>,
): Task<Config> {
  return {
    metric: description.metric.name,
    trainingKeys: Object.keys(classifySettings.shape),
    async prepare({ config, data, modelFolder, run }) {
      const inputs = description.inputs(config);
      checkLimits(inputs, modelFolder);
      const { training, notes } = await writeExamples(run.examples, description, [
        { path: data.train, split: 'train', foldColumn: config.foldColumn },
        ...data.extra.map((path) => ({ path, split: 'extra' as const })),
        { path: data.test, split: 'test' },
      ]);
      const folds = await writeFolds(run.folds, training, { config, trainFile: data.train });
      return { foldCount: folds.foldCount, notes: [...notes, ...folds.notes, ...(await writeTokens(inputs, run))] };
    },
    openTrainer: (job) => openTrainer(description, job),
    scoreFolds: (run, folds) => scoreFolds(description, run, folds),
    submit: (job) => submit(description, job),
    score: (files) => scoreSubmission(description, files),
  };
}
