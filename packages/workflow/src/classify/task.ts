import type { Task } from '../app.ts';
import { classifyExporting } from '../export/classify.ts';
import { classifyReporting } from '../report/classify.ts';
import { blendRuns } from '../blend/blend.ts';
import { voteOverSubmissions } from '../blend/vote.ts';
import { writeJson } from '../json.ts';
import { type Classification, type ClassifyConfig, columnsOf, modelSettings } from './description.ts';
import { type Source, writeExamples } from './examples.ts';
import { writeFolds } from './folds.ts';
import { scoreSubmission } from './score.ts';
import { metricName } from './scoring.ts';
import { submit } from './submit.ts';
import { summarise } from './summary.ts';
import { checkLimits, inputsOf, writeTokens } from './tokens.ts';
import { openTrainer } from './trainer.ts';

/** The task that a description of a classification amounts to. */
export function classifyTask<Config extends ClassifyConfig, Column extends string, Text extends string>(
  description: Classification<Config, Column, Text>,
): Task<Config> {
  return {
    metric: metricName(description.targets),
    columns: [description.idColumn ?? [], description.columns, ...description.targets.map(columnsOf)].flat(),
    trainingKeys: Object.keys(modelSettings.shape),
    textReader(config) {
      const names = new Set(description.inputs(config).flatMap(({ texts }) => texts));
      return {
        columns: description.columns,
        read: (cell) => [...names].map((name) => description.texts[name](cell, config)),
      };
    },
    async prepare({ config, data, encoder, run }) {
      const inputs = inputsOf(description, config);
      if (encoder) checkLimits(inputs, encoder.positions);
      const given = (path: string | null, role: Source['role']) => (path === null ? [] : [{ path, role }]);
      const sources: Source[] = [
        { path: data.train, role: 'train', foldColumn: config.foldColumn },
        ...given(data.valid, 'valid'),
        ...data.extra.flatMap((path) => given(path, 'extra')),
        ...given(data.test, 'test'),
        ...(config.pseudoLabelConfidence === null ? [] : [data.train, ...data.extra]).flatMap((path) =>
          given(path, 'unlabelled'),
        ),
      ];
      const { training, targets, notes } = await writeExamples(run.examples, description, { sources, config });
      await writeJson(run.targets, targets);
      const folds = await writeFolds(run.folds, training, { config, trainFile: data.train });
      const tokens = encoder ? [...(await encoder.writeTokenizer()), ...(await writeTokens(inputs, run))] : [];
      return { foldCount: folds.foldCount, notes: [...notes, ...folds.notes, ...tokens] };
    },
    openTrainer: (job) => openTrainer(description, job),
    summarise: (run, results) => summarise(description, run, results),
    submit: (job) => submit(description, job),
    score: (files) => scoreSubmission(description, files),
    blend: (job, context) => blendRuns(description, job, context),
    vote: (job) => voteOverSubmissions(description, job),
    ...classifyReporting(description),
    ...classifyExporting(description),
  };
}
