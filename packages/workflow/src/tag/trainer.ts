import { at, createRandom, MedalistError, shuffled } from '@medalist/core';
import { readEncoderConfig } from '@medalist/models';
import { type EpochSummary, openTagTrainer, tagSettings } from '@medalist/tasks';
import { loadWordEncoder, type WordEncoder } from '@medalist/tokenize';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, FoldTrainer, StageJob, TrainerJob } from '../app.ts';
import { counted } from '../cli/format.ts';
import { didYouMean } from '../cli/nearest.ts';
import { splitRows } from '../run/folds.ts';
import { readTagDataset, rowsOfSplit, type TagDataset } from './dataset.ts';
import type { TagConfig, Tagging } from './description.ts';
import { createPlainScorer } from './fit-decoding.ts';
import { readPieces } from './pieces.ts';
import { labelProbabilities, writeProbabilities } from './probabilities.ts';
import { classesOf, scoredEntities } from './types.ts';

/** The classes to swap, each with the description's entities for it, if any. */
function swapsOf<Config extends TagConfig>(
  description: Tagging<Config>,
  { config, dataset, words }: { config: Config; dataset: TagDataset; words: WordEncoder },
) {
  const types = classesOf(dataset).slice(1);
  const given = new Map(Object.entries((config.swapShare > 0 && description.swapEntities?.(config)) || {}));
  return new Map(
    (config.swapTypes ?? types).map((type) => {
      if (!types.includes(type)) {
        throw new MedalistError('config', `swapTypes names "${type}", which is no type. ${didYouMean(type, types)}`);
      }
      const entities = (given.get(type) ?? []).filter(({ length }) => length > 0);
      return [types.indexOf(type) + 1, entities.map((entity) => words.encode(entity))];
    }),
  );
}

const SMALLEST_PROBABILITY = 1e-12;

/** The mean cross-entropy of the words' classes. */
function lossOf(dataset: TagDataset, rows: readonly number[], values: readonly Float32Array[]): number {
  let [sum, count] = [0, 0];
  rows.forEach((row, place) => {
    for (const probability of labelProbabilities(dataset, row, at(values, place))) {
      sum -= Math.log(Math.max(probability, SMALLEST_PROBABILITY));
      count++;
    }
  });
  return sum / Math.max(count, 1);
}

export async function openTrainer<Config extends TagConfig>(
  description: Tagging<Config>,
  { config, modelFolder, run, scratchFolder }: TrainerJob<Config>,
): Promise<FoldTrainer> {
  if (modelFolder === null) throw new Error('Tagging needs an encoder.');
  const dataset = await readTagDataset(run);
  const { documents, labels, split, foldOfRow, firstCopy, types } = dataset;
  const words = await loadWordEncoder(run.tokenizer, config);
  const isValidated = (row: number) => (foldOfRow[row] ?? -1) >= 0;
  const trainer = openTagTrainer({
    ...{ modelFolder, scratchFolder, maxTokens: config.maxTokens, marks: words.marks },
    // Stripped of the run's other settings, which would otherwise be stored with the model.
    settings: z.object(tagSettings.shape).parse(config),
    classes: { scored: types.length, unscored: dataset.unscoredTypes.length },
    swaps: swapsOf(description, { config, dataset, words }),
    rows: (await readPieces(run.tokens)).map((pieces, row) => ({
      ...{ ...pieces, name: at(documents, row).where, labels: labels[row] ?? null },
      isPredicted: isValidated(row) || split[row] === 'test',
    })),
  });
  const { maxTokens: positions } = readEncoderConfig(modelFolder);
  const scoreOf = createPlainScorer(dataset, description.metric, config);
  // The first stage serves every fold, so it must not see a copy of any fold's validation documents.
  const validated = new Set(Array.from(foldOfRow.keys(), (row) => (isValidated(row) ? firstCopy[row] : -1)));
  const firstRows = rowsOfSplit(dataset, 'extra').filter((row) => !validated.has(firstCopy[row]));
  const hasFirstStage = config.firstStageEpochs > 0 && firstRows.length > 0;

  function judge(rows: readonly number[], values: readonly Float32Array[]) {
    const { score, support, types: byType } = scoreOf(rows, values);
    const present = Object.entries(byType).filter(([, own]) => own.support > 0);
    const loss = lossOf(dataset, rows, values);
    const headScores = Object.fromEntries(present.map(([type, own]) => [type, own.score]));
    // Without entities the metric is 0 whatever the model, so the loss has to rank the epochs.
    return { loss, score: support > 0 ? score : -loss, headScores };
  }

  async function fitFirstStage({ files, ...job }: StageJob): Promise<FoldOutcome> {
    job.onEvent({
      kind: 'note',
      text: `Training on ${counted(firstRows.length, 'extra document')}, once for all folds.`,
    });
    const { history, keptEpoch, steps, trainTokens, trainSeconds } = await trainer.fit({
      ...{ ...job, trainRows: firstRows, validRows: [], testRows: [], score: (values) => judge([], values) },
      ...{ checkpointFile: files.checkpoint, modelFile: files.model },
      loop: { epochs: config.firstStageEpochs, learningRate: config.firstStageLearningRate ?? config.learningRate },
    });
    return { score: null, history, keptEpoch, steps, trainTokens, trainSeconds };
  }

  async function fit({ fold, files, firstStage, seed, signal, onEvent }: FoldJob): Promise<FoldOutcome> {
    const note = (text: string) => onEvent({ kind: 'note', text });
    if (Math.max(config.maxTokens, config.predictTokens ?? 0) > positions) {
      note(`No window is longer than the encoder's ${positions} positions.`);
    }
    if (config.firstStageEpochs > 0 && !hasFirstStage) note('There are no extra documents, so no first stage.');
    const { trainRows, validRows, testRows } = splitRows(dataset, foldOfRow, fold);
    const isExtra = (row: number) => split[row] === 'extra';
    const mixedCount = config.mixedExtra ?? (hasFirstStage ? 0 : Infinity);
    const mixed = shuffled(trainRows.filter(isExtra), createRandom(seed, 'extra documents')).slice(0, mixedCount);

    const scorable = validRows.some((row) => scoredEntities(at(documents, row), types).length > 0);
    // The loss that stands in for the metric must not be shown or stored as it.
    const shown = (summary: EpochSummary) => (scorable ? summary : { ...summary, validScore: null });
    const { validOutputs, testOutputs, history, ...counts } = await trainer.fit({
      ...{ seed, signal, validRows, testRows, trainRows: [...trainRows.filter((row) => !isExtra(row)), ...mixed] },
      ...{ checkpointFile: files.checkpoint, modelFile: files.model, score: (values) => judge(validRows, values) },
      startFile: hasFirstStage ? firstStage.model : undefined,
      onEvent: (event) => onEvent(event.kind === 'epoch' ? { ...event, summary: shown(event.summary) } : event),
    });
    if (fold !== 'refit') await writeProbabilities(files.oof, dataset, { rows: validRows, values: validOutputs });
    await writeProbabilities(files.test, dataset, { rows: testRows, values: testOutputs });
    return { ...counts, history: history.map(shown), score: scorable ? scoreOf(validRows, validOutputs).score : null };
  }

  return { fit, fitFirstStage: hasFirstStage ? fitFirstStage : undefined, close: () => trainer.close() };
}
