import type { Summary } from '../app.ts';
import { writeJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import { type FoldResults, numberedFolds } from '../run/results.ts';
import { readTagDataset, validatedRows } from './dataset.ts';
import { openDecoder, type Refinements } from './decoder.ts';
import type { CheckedPrediction, TagConfig, Tagging } from './description.ts';
import { fitDecoding, toCases } from './fit-decoding.ts';
import { readOutOfFoldValues } from './probabilities.ts';

async function readOutOfFoldWords(run: RunFiles, folds: readonly number[]) {
  const dataset = await readTagDataset(run);
  return { dataset, rows: validatedRows(dataset, folds), values: await readOutOfFoldValues(run, dataset, folds) };
}

/** Fits the decoding to the finished folds' out-of-fold predictions, stores it, and scores it. */
export async function summarise<Config extends TagConfig>(
  description: Tagging<Config>,
  run: RunFiles,
  { results, config }: { results: FoldResults; config: Config },
): Promise<Summary> {
  const folds = numberedFolds(results);
  const { decoding, report } = await fitDecoding(description, { ...(await readOutOfFoldWords(run, folds)), config });
  await writeJson(run.decoding, decoding);
  return {
    oof: report.support > 0 ? report.score : null,
    models: {},
    targets: {},
    ...(folds.length > 0 && { tagging: report }),
  };
}

/** A run's validation documents, each as the model that did not train on it and the run's decoding tag it. */
export async function readTaggedOutOfFold<Config extends TagConfig>(
  description: Refinements<Config>,
  member: { run: RunFiles; config: Config; finished: readonly number[] },
): Promise<CheckedPrediction[]> {
  const decode = await openDecoder(description, member);
  const predictions: CheckedPrediction[] = [];
  for (const { document, words, truth } of toCases(await readOutOfFoldWords(member.run, member.finished), Infinity)) {
    predictions.push({ document, words, truth, entities: await decode(document, words) });
  }
  return predictions;
}
