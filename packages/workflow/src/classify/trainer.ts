import { at } from '@medalist/core';
import type { Outputs } from '@medalist/data';
import { fitTfidf, predictTfidf, tfidfSettings, writeTfidf } from '@medalist/ensemble';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, FoldTrainer, TrainerJob } from '../app.ts';
import { counted, formatScore } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { type Dataset, readDataset, takeExamples, takeTruth, textColumn } from './dataset.ts';
import type { Classification, ClassifyConfig, Rules } from './description.ts';
import { openEncoderTrainer } from './encoder-fold.ts';
import { createDecoder, type Decoder, tfidfRows } from './fold-model.ts';
import { type Split, splitRows } from './folds.ts';
import { reported } from './labels.ts';
import { writePredictions } from './predictions.ts';
import { meanScore, metricName, scoreTargets } from './scoring.ts';

const NO_TRAINING = { history: [], keptEpoch: 0, steps: 0, trainTokens: 0, trainSeconds: 0 };

function learnRules(rules: Rules, dataset: Dataset, trainRows: readonly number[]): unknown {
  const labelsOf = new Map(dataset.targets.map(({ name, labels }) => [name, labels]));
  return rules.learn(
    trainRows.map((row) => ({
      text: (name) => at(textColumn(dataset, name), row),
      label: (target) => at(labelsOf.get(target) ?? [], row),
    })),
  );
}

export async function openTrainer<Config extends ClassifyConfig>(
  description: Classification<Config>,
  trainerJob: TrainerJob<Config>,
): Promise<FoldTrainer> {
  const { config, modelFolder, run } = trainerJob;
  const dataset = await readDataset(description, run);
  const targets = reported(dataset.targets);
  const encoder =
    modelFolder === null ? null : await openEncoderTrainer(description, dataset, { ...trainerJob, modelFolder });
  const truthsOf = (rows: readonly number[]) => targets.map((target) => takeTruth(target, rows));
  const scoreOf = (rows: readonly number[], outputs: Outputs[]) =>
    meanScore(scoreTargets(targets, truthsOf(rows), outputs));

  async function fitLinear({ seed, signal, files, onEvent }: FoldJob, split: Split, decode: Decoder['tfidf']) {
    onEvent({ kind: 'note', text: `Training TF-IDF on ${counted(split.trainRows.length, 'row')}.` });
    const model = await fitTfidf(tfidfRows(description, config, takeExamples(dataset, split.trainRows)), {
      targets: targets.map(({ name, kind, labelNames }) => ({ name, kind, labelNames })),
      ...{ truths: truthsOf(split.trainRows), settings: z.object(tfidfSettings.shape).parse(config), seed, signal },
    });
    function predict(rows: readonly number[]): Outputs[] {
      const examples = takeExamples(dataset, rows);
      return decode(examples, predictTfidf(model, tfidfRows(description, config, examples)));
    }
    if (!encoder || config.tfidfShare !== 0) await writeTfidf(files.tfidf, model);
    const valid = predict(split.validRows);
    if (encoder && split.validRows.length > 0) {
      const score = formatScore(scoreOf(split.validRows, valid));
      onEvent({ kind: 'note', text: `TF-IDF alone has ${metricName(targets)} ${score}.` });
    }
    return { valid, test: predict(split.testRows) };
  }

  async function fit(job: FoldJob): Promise<FoldOutcome> {
    const { fold, files } = job;
    const split = splitRows(dataset, dataset.foldOfRow, fold);
    const learned = description.rules && learnRules(description.rules, dataset, split.trainRows);
    if (description.rules) await writeJson(files.rules, learned);
    const decoder = createDecoder(description, { config, targets: dataset.targets, learned });

    const linear = !encoder || config.tfidfShare !== null ? await fitLinear(job, split, decoder.tfidf) : undefined;
    const neural = await encoder?.fit(job, split, decoder.encoder);
    const valid = decoder.mix({ encoder: neural?.valid, tfidf: linear?.valid });

    const store = (path: string, rows: readonly number[], outputs: Outputs[]) =>
      writePredictions(path, { ids: rows.map((row) => at(dataset.ids, row)), outputs }, targets);
    if (fold !== 'refit') await store(files.oof, split.validRows, valid);
    if (fold !== 'refit' && neural && linear) {
      await store(files.oofOf.encoder, split.validRows, neural.valid);
      await store(files.oofOf.tfidf, split.validRows, linear.valid);
    }
    await store(files.test, split.testRows, decoder.mix({ encoder: neural?.test, tfidf: linear?.test }));
    return { score: scoreOf(split.validRows, valid), ...(neural?.training ?? NO_TRAINING) };
  }

  return { fit, close: () => encoder?.close() };
}
