import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { at } from '@medalist/core';
import type { Outputs } from '@medalist/data';
import { fitTfidf, predictTfidf, tfidfSettings, writeTfidf } from '@medalist/ensemble';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, FoldTrainer, TrainerJob } from '../app.ts';
import { counted, formatCount, formatScore } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { type Dataset, readDataset, takeExamples, takeTruth, textColumn } from './dataset.ts';
import type { Classification, ClassifyConfig, Rules } from './description.ts';
import { type Lesson, openEncoderTrainer } from './encoder-fold.ts';
import { createDecoder, type Decoder, tfidfRows } from './fold-model.ts';
import { splitRows } from '../run/folds.ts';
import { reported } from './labels.ts';
import { readPredictions, writePredictions } from './predictions.ts';
import { addPseudoLabels, findCandidates } from './pseudo-labels.ts';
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
  const candidates = config.pseudoLabelConfidence === null ? [] : findCandidates(dataset);
  const encoder =
    modelFolder === null ? null : await openEncoderTrainer(description, dataset, { ...trainerJob, modelFolder });
  const truthsOf = (rows: readonly number[]) => targets.map((target) => takeTruth(target, rows));
  const scoreOf = (rows: readonly number[], outputs: Outputs[]) =>
    meanScore(scoreTargets(targets, truthsOf(rows), outputs));

  async function fitLinear(lesson: Lesson<Config>, decode: Decoder['tfidf']) {
    const { split, seed, signal, files, onEvent } = lesson;
    onEvent({ kind: 'note', text: `Training TF-IDF on ${counted(split.trainRows.length, 'row')}.` });
    const model = await fitTfidf(tfidfRows(description, config, takeExamples(dataset, split.trainRows)), {
      targets: targets.map(({ name, kind, labelNames }) => ({ name, kind, labelNames })),
      truths: reported(lesson.dataset.targets).map((target) => takeTruth(target, split.trainRows)),
      ...{ settings: z.object(tfidfSettings.shape).parse(config), seed, signal },
    });
    function predict(rows: readonly number[]): Outputs[] {
      const examples = takeExamples(dataset, rows);
      return decode(examples, predictTfidf(model, tfidfRows(description, config, examples)));
    }
    if (files.tfidf !== null && (!encoder || config.tfidfShare !== 0)) await writeTfidf(files.tfidf, model);
    const valid = predict(split.validRows);
    if (encoder && split.validRows.length > 0) {
      const score = formatScore(scoreOf(split.validRows, valid));
      onEvent({ kind: 'note', text: `TF-IDF alone has ${metricName(targets)} ${score}.` });
    }
    return { valid, test: predict(split.testRows) };
  }

  async function fitModels(lesson: Lesson<Config>, decoder: Decoder) {
    const linear = !encoder || config.tfidfShare !== null ? await fitLinear(lesson, decoder.tfidf) : undefined;
    const neural = await encoder?.fit(lesson, decoder.encoder);
    const mix = (rows: 'valid' | 'test') => decoder.mix({ encoder: neural?.[rows], tfidf: linear?.[rows] });
    return { linear, neural, valid: mix('valid'), test: mix('test') };
  }

  const store = (path: string, rows: readonly number[], outputs: Outputs[]) =>
    writePredictions(path, { ids: rows.map((row) => at(dataset.ids, row)), outputs }, targets);

  /** The teacher has no validation rows, so not even its choice of epoch can carry their labels to the student. */
  async function withPseudoLabels(lesson: Lesson<Config> & FoldJob, decoder: Decoder): Promise<Lesson<Config>> {
    const { split, files, onEvent } = lesson;
    if (config.pseudoLabelConfidence === null) return lesson;
    if (!existsSync(files.teacher)) {
      onEvent({ kind: 'note', text: 'Training a first model, to give pseudo-labels.' });
      const own = {
        split: { trainRows: split.trainRows, validRows: [], testRows: candidates },
        files: { checkpoint: files.teacherCheckpoint, model: null, tfidf: null },
      };
      await store(files.teacher, candidates, (await fitModels({ ...lesson, ...own }, decoder)).test);
    }
    await rm(files.teacherCheckpoint, { force: true });
    const { outputs } = await readPredictions(files.teacher, targets);
    const added = addPseudoLabels(dataset, { rows: candidates, outputs }, config.pseudoLabelConfidence);
    onEvent({
      kind: 'note',
      text: `Pseudo-labelled ${formatCount(added.rows.length)} of ${counted(candidates.length, 'row')}.`,
    });
    return { ...lesson, dataset: added.dataset, split: { ...split, trainRows: [...split.trainRows, ...added.rows] } };
  }

  async function fit(job: FoldJob): Promise<FoldOutcome> {
    const { fold, files } = job;
    const split = splitRows(dataset, dataset.foldOfRow, fold);
    const learned = description.rules && learnRules(description.rules, dataset, split.trainRows);
    if (description.rules) await writeJson(files.rules, learned);
    const decoder = createDecoder(description, { config, targets: dataset.targets, learned });

    const lesson = await withPseudoLabels({ ...job, dataset, split }, decoder);
    const { linear, neural, valid, test } = await fitModels(lesson, decoder);
    if (fold !== 'refit') await store(files.oof, split.validRows, valid);
    if (fold !== 'refit' && neural && linear) {
      await store(files.oofOf.encoder, split.validRows, neural.valid);
      await store(files.oofOf.tfidf, split.validRows, linear.valid);
    }
    await store(files.test, split.testRows, test);
    return { score: scoreOf(split.validRows, valid), ...(neural?.training ?? NO_TRAINING) };
  }

  return { fit, close: () => encoder?.close() };
}
