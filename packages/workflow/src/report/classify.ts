import { existsSync } from 'node:fs';
import { at } from '@medalist/core';
import { hasLabel } from '@medalist/data';
import { calibrate } from '@medalist/ensemble';
import type { Example, Figure } from '@medalist/report';
import { type Dataset, type LabelledTarget, readDataset, textColumn } from '../classify/dataset.ts';
import type { Classification } from '../classify/description.ts';
import { reported } from '../classify/labels.ts';
import { readOutOfFold } from '../classify/out-of-fold.ts';
import { labelledOnly } from '../classify/scoring.ts';
import { readCalibrations } from '../classify/summary.ts';
import { countLabels } from '../classify/tables.ts';
import { foldFiles } from '../run/layout.ts';
import { keepHighest, measureTexts, SHOWN_MISTAKES } from './figures.ts';
import type { Findings, FindingsJob, Reporting } from './hooks.ts';
import { judgeTarget, type TargetFindings } from './targets.ts';

/** Any others have only their line in the table of scores. */
const MAX_TARGETS = 8;

function labelFigure(target: LabelledTarget, rows: readonly number[]): Figure {
  const { name, kind, labelNames, truth } = target;
  if (kind === 'regression') {
    return {
      kind: 'histogram',
      title: `Values of ${name}`,
      values: truth.subarray(0, rows.length),
      x: name,
      y: 'rows',
    };
  }
  const count = countLabels(target, rows);
  return {
    kind: 'bars',
    title: `Labels of ${name}`,
    unit: 'rows',
    counts: labelNames.map((label) => [label, count(label)]),
  };
}

function dataFigures(dataset: Dataset, textNames: readonly string[]): Figure[] {
  const rows = [...dataset.foldOfRow.keys()];
  const lengths = textNames.map((name) => {
    const [texts, column] = [measureTexts(), textColumn(dataset, name)];
    for (const row of rows) texts.add(at(column, row));
    return texts.figure(`Length of ${name}`, 'rows');
  });
  return [
    ...lengths,
    ...reported(dataset.targets)
      .slice(0, MAX_TARGETS)
      .map((target) => labelFigure(target, rows)),
  ];
}

/** `rows` are those that `mistakes` counts from 0. Of a text's copies, only the first mistake is shown. */
function worstRows(
  dataset: Dataset,
  mistakes: TargetFindings['mistakes'],
  { rows, textNames }: { rows: readonly number[]; textNames: readonly string[] },
): Figure {
  const worst = keepHighest<Example>(SHOWN_MISTAKES);
  const seen = new Set<number>();
  rows.forEach((row, place) => {
    const rank = mistakes.rankOf(place);
    if (rank === null || seen.has(at(dataset.firstCopy, row))) return;
    seen.add(at(dataset.firstCopy, row));
    worst.offer(rank, () => ({
      source: `id ${at(dataset.ids, row)}`,
      verdicts: mistakes.verdictsOf(place),
      passages: textNames.map((name) => ({
        ...(textNames.length > 1 && { name }),
        text: at(textColumn(dataset, name), row),
      })),
    }));
  });
  return { kind: 'examples', title: mistakes.title, note: mistakes.note, examples: worst.items() };
}

async function findings<Config>(
  description: Classification<Config>,
  { run, config, folds }: FindingsJob<Config>,
): Promise<Findings> {
  const dataset = await readDataset(description, run);
  const targets = reported(dataset.targets);
  const textNames = [...new Set(description.inputs(config).flatMap(({ texts }) => texts))];
  const quoted = [...new Set([description.groupBy ?? [], textNames].flat())];
  const outOfFold = await readOutOfFold(dataset, folds, (fold) => foldFiles(run, fold).oof);
  // Run format 1 has none.
  const calibrations = existsSync(run.calibration) ? await readCalibrations(run) : [];
  const scores = new Map<string, number>();
  const sections = targets.slice(0, MAX_TARGETS).flatMap((target, index) => {
    const rows = outOfFold.rows.filter((row) => hasLabel(target, target.truth, row));
    if (rows.length === 0) return [];
    const { truth, outputs } = labelledOnly(target, at(outOfFold.truths, index), at(outOfFold.outputs, index));
    const calibration = calibrations[index];
    const judged = judgeTarget({
      target,
      truth,
      outputs,
      calibrated: calibration ? calibrate(calibration, outputs) : outputs,
    });
    const named = (text: string) => (targets.length > 1 ? `${target.name}: ${text}` : text);
    for (const [label, score] of judged.scores) scores.set(named(label), score);
    const worst = worstRows(dataset, judged.mistakes, { rows, textNames: quoted });
    return [{ title: named('Predictions'), figures: [...judged.figures, { ...worst, folded: index > 0 }] }];
  });
  return { sections, data: dataFigures(dataset, textNames), breakdown: { title: 'F1 by label', scores } };
}

export const classifyReporting = <Config>(description: Classification<Config>): Reporting<Config> => ({
  findings: (job) => findings(description, job),
});
