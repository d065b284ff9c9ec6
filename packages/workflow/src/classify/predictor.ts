// A stored run, predicting rows that it has not seen.
import { isDeepStrictEqual } from 'node:util';
import { MedalistError } from '@medalist/core';
import type { Outputs, Target } from '@medalist/data';
import { predictTfidf, readTfidf } from '@medalist/ensemble';
import { type ClassifyRows, loadClassifier } from '@medalist/tasks';
import { loadTokenizer } from '@medalist/tokenize';
import { z } from 'zod';
import type { Member } from '../app.ts';
import { openBlendPredictor } from '../blend/predictor.ts';
import { readJson } from '../json.ts';
import { startForPrediction } from '../run/engine.ts';
import { type FoldFiles, foldFiles, type FoldId } from '../run/layout.ts';
import { openModels } from '../run/models.ts';
import { usesEncoder } from '../settings.ts';
import { type Examples, toExamples } from './dataset.ts';
import type { Cell, Classification, ClassifyConfig } from './description.ts';
import { createDecoder, groupsOf, networkOf, tfidfRows } from './fold-model.ts';
import { type KnownTarget, readTargets, reported } from './labels.ts';
import { meanOutputs } from './predictions.ts';
import { inputsOf, toEncoderRows } from './tokens.ts';

export interface Predictor {
  /** The reported ones. */
  targets: readonly KnownTarget[];
  /** Each target's outputs, not yet calibrated: the mean over the run's models. */
  predict(rows: readonly { id: string; cell: Cell }[]): Promise<Outputs[]>;
  close(): void;
}

export interface PredictorOptions {
  /** Hears of truncated rows, and of the engine's set-up. */
  note: (text: string) => void;
  /** Keeps every model loaded, for many calls. Otherwise each call loads them, one at a time. */
  resident: boolean;
}

interface FoldModel {
  predict(examples: Examples, rows: ClassifyRows | undefined): Promise<Outputs[]>;
  close(): void;
}

function checkLabels(path: string, stored: readonly Target[], expected: readonly Target[]): void {
  const labelsOf = (targets: readonly Target[]) => targets.map(({ labelNames }) => labelNames);
  if (isDeepStrictEqual(labelsOf(stored), labelsOf(expected))) return;
  const list = (targets: readonly Target[]) => labelsOf(targets).flat().join(', ');
  throw new MedalistError('run', `${path} predicts the labels ${list(stored)}, not ${list(expected)}. Train again.`);
}

async function loadFold<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { config, targets, resident }: { config: Config; targets: readonly KnownTarget<Config>[]; resident: boolean },
  files: FoldFiles,
): Promise<FoldModel> {
  const learned = description.rules && (await readJson(files.rules, z.unknown(), 'run'));
  const decoder = createDecoder(description, { config, targets, learned });
  const linear = !usesEncoder(config) || config.tfidfShare ? await readTfidf(files.tfidf) : undefined;
  if (linear) checkLabels(files.tfidf, linear.targets, reported(targets));
  const neural = usesEncoder(config) ? loadClassifier(files.model, networkOf(description, config)) : undefined;
  if (neural) checkLabels(files.model, neural.targets, targets);
  if (resident) await neural?.warmUp();
  return {
    predict: async (examples, rows) =>
      decoder.mix({
        encoder:
          neural &&
          rows &&
          decoder.encoder(examples, await neural.predict({ ...rows, groups: groupsOf(description, examples) })),
        tfidf: linear && decoder.tfidf(examples, predictTfidf(linear, tfidfRows(description, config, examples))),
      }),
    close: () => neural?.dispose(),
  };
}

export async function openPredictor<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { run, config, folds, blended }: Member<Config>,
  { note, resident }: PredictorOptions,
): Promise<Predictor> {
  const targets = await readTargets(description, run);
  if (blended) {
    const open = (member: Member<Config>) => openPredictor(description, member, { note, resident });
    return openBlendPredictor({ run, blended }, reported(targets), open);
  }
  const tokenizer = usesEncoder(config) ? await loadTokenizer(run.tokenizer) : undefined;
  if (tokenizer) await startForPrediction(config, note);

  const load = (fold: FoldId) => loadFold(description, { config, targets, resident }, foldFiles(run, fold));
  const models = await openModels(folds, load, resident);

  async function predict(cells: Parameters<Predictor['predict']>[0]): Promise<Outputs[]> {
    const examples = toExamples(description, config, cells);
    const encoded = tokenizer && toEncoderRows(inputsOf(description, config), tokenizer, examples);
    encoded?.notes.forEach((text) => note(text));
    const parts: Outputs[][] = [];
    await models.forEach(async (model) => parts.push(await model.predict(examples, encoded?.rows)));
    return meanOutputs(parts);
  }

  return { targets: reported(targets), predict, close: models.close };
}
