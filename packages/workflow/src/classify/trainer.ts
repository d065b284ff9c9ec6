import { at } from '@medalist/core';
import { classifySettings, type EpochSummary, openClassifyTrainer } from '@medalist/tasks';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, FoldTrainer, TrainerJob } from '../app.ts';
import type { Classification, ClassifyConfig } from './description.ts';
import { readFolds, splitRows } from './folds.ts';
import { writePredictions } from './predictions.ts';
import { readPrepared } from './rows.ts';

/** The mean probability given to the right label. */
function meanConfidence(labels: readonly number[], probabilities: Float32Array): number {
  const labelCount = probabilities.length / labels.length;
  return labels.reduce((sum, label, row) => sum + at(probabilities, row * labelCount + label), 0) / labels.length;
}

export async function openTrainer<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { config, modelFolder, run, scratchFolder }: TrainerJob<Config>,
): Promise<FoldTrainer> {
  const { labelNames, metric } = description;
  const { examples, rows } = await readPrepared(description, config, run);
  const foldOfRow = await readFolds(run.folds);
  const network = description.network(config);
  // Stripped of the run's other settings, which would otherwise be stored with the model.
  const settings = z.object(classifySettings.shape).parse(config);
  const trainer = openClassifyTrainer({ modelFolder, network, settings, labelNames, rows, scratchFolder });

  async function fit({ fold, seed, files, signal, onEvent }: FoldJob): Promise<FoldOutcome> {
    const split = splitRows(examples, foldOfRow, fold);
    const labels = split.validRows.map((row) => at(rows.labels, row));
    const uniform = new Float32Array(labels.length * labelNames.length).fill(1 / labelNames.length);
    const scorable = labels.length > 0 && metric.score(labels, uniform) !== null;
    if (!scorable && fold !== 'refit') {
      const text = `${metric.name} is undefined on these validation rows. Epochs are ranked by the probability of the right label.`;
      onEvent({ kind: 'note', text });
    }
    // The stand-in must not be shown or stored as the metric.
    const shown = (summary: EpochSummary) => (scorable ? summary : { ...summary, validScore: null });

    const { validProbabilities, testProbabilities, history, ...counts } = await trainer.fit({
      ...split,
      seed,
      signal,
      checkpointFile: files.checkpoint,
      modelFile: files.model,
      score: (probabilities) => metric.score(labels, probabilities) ?? meanConfidence(labels, probabilities),
      onEvent: (event) => onEvent(event.kind === 'epoch' ? { ...event, summary: shown(event.summary) } : event),
    });

    const store = (path: string, indices: readonly number[], probabilities: Float32Array) =>
      writePredictions(path, { ids: indices.map((row) => at(examples.id, row)), probabilities }, labelNames);
    if (fold !== 'refit') await store(files.oof, split.validRows, validProbabilities);
    await store(files.test, split.testRows, testProbabilities);
    return {
      score: scorable ? metric.score(labels, validProbabilities) : null,
      ...counts,
      history: history.map(shown),
    };
  }

  return { fit, close: () => trainer.close() };
}
