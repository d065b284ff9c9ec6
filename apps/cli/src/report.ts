// How a trained run did, as numbers and in plain words.
import { at } from '@medalist/core';
import { hasLabel, quote } from '@medalist/data';
import { decidableShare } from '@medalist/ensemble';
import {
  counted,
  foldFiles,
  type Metrics,
  readCalibrations,
  readDataset,
  readOutOfFold,
  type RunFiles,
  usesEncoder,
} from '@medalist/workflow';
import { describe } from './recipe.ts';
import type { Config, LabelKind } from './settings.ts';
import { explainScore, percent, roundConfidence } from './words.ts';

const PRECISION = 0.95;
/** A threshold set for exactly that precision falls just short of it half of the time. */
const PRECISION_SLACK = 0.02;
/** On fewer rows, chance alone moves an accuracy by several points. */
const FEW_ROWS = 100;

/** How well one label column is predicted, on rows that the model did not train on. */
export interface LabelReport {
  column: string;
  kind: LabelKind;
  metric: string;
  /** Null where the metric is undefined on the held-out rows. */
  score: number | null;
  heldOutRows: number;
  /** `majority` reads no text. `tfidf` is null where it was left out, or is itself the model. */
  baselines: { majority: number | null; tfidf: number | null };
  /** The share of rows whose confidence reaches `threshold`, of which 95% should be right. Null if there are none. */
  decidable: { share: number; threshold: number; precision: number } | null;
  /** For a regression: the error that 90% of the rows stay within. */
  margin: number | null;
}

export async function reportLabels(run: RunFiles, config: Config, metrics: Metrics): Promise<LabelReport[]> {
  if (metrics.finishedFolds.length === 0) return [];
  const dataset = await readDataset(describe(config), run);
  const heldOut = await readOutOfFold(dataset, metrics.finishedFolds, (fold) => foldFiles(run, fold).oof);
  const calibrations = await readCalibrations(run);
  return dataset.targets.map((target, index) => {
    const { name: column, kind } = target;
    const [truth, outputs] = [at(heldOut.truths, index), at(heldOut.outputs, index)];
    const heldOutRows = heldOut.rows.filter((_, row) => hasLabel(target, truth, row)).length;
    const calibration = calibrations[index];
    const {
      share = 0,
      threshold = null,
      precision = null,
    } = calibration && kind !== 'regression'
      ? decidableShare({ target, truth, outputs, precision: PRECISION, seed: config.seed })
      : {};
    const { oof = null, models = {} } = metrics.targets[column] ?? {};
    return {
      ...{ column, kind, metric: target.metric.name, score: oof, heldOutRows },
      baselines: { majority: models.constant ?? null, tfidf: models.tfidf ?? null },
      decidable: threshold === null || precision === null ? null : { share, threshold, precision },
      margin: calibration?.kind === 'regression' ? calibration.margin : null,
    };
  });
}

const MAJORITY_WORDS: Record<LabelKind, string> = {
  class: 'always the commonest label',
  'multi-label': 'always the labels that most rows have',
  regression: 'always the mean',
};

function describeDecidable({ kind, decidable, margin }: LabelReport): string {
  if (margin !== null) return `Nine predictions in ten are within ${Number(margin.toPrecision(3))} of the true value.`;
  const aim = `${100 * PRECISION}% precision`;
  if (!decidable) return `No rows (0%) can be decided at ${aim}: too few of the most confident answers were right.`;
  const { share, threshold, precision } = decidable;
  const right = `${percent(precision)} of them were ${kind === 'class' ? '' : 'wholly '}right`;
  const rows = `those with a confidence of at least ${roundConfidence(threshold)}`;
  if (precision >= PRECISION - PRECISION_SLACK)
    return `${percent(share)} of rows can be decided at ${aim}: ${rows} (${right}).`;
  return (
    `Aiming at ${aim} decides ${percent(share)} of rows, ${rows}, but only ${right} in cross-validation. ` +
    'Do not rely on that threshold without more labelled rows.'
  );
}

function advise({ score, baselines: { majority, tfidf } }: LabelReport, config: Config): string[] {
  if (score === null) return [];
  if (tfidf !== null && tfidf > score && tfidf > (majority ?? -Infinity)) {
    return [
      `TF-IDF beats this model here. Use it alone with --model tfidf, mix the two with --set tfidfShare=0.5, or try ` +
        `--epochs ${2 * config.epochs} or a larger --model.`,
    ];
  }
  if (majority === null || score > majority) return [];
  const longer = usesEncoder(config) ? `, or try --epochs ${2 * config.epochs}` : '';
  return [
    `This model does no better than the majority baseline. Check that the text tells the label, add rows${longer}.`,
  ];
}

export function describeReport(report: LabelReport, config: Config): string[] {
  const { column, kind, metric, score, heldOutRows, baselines } = report;
  if (heldOutRows === 0)
    return [`${quote(column)}: no held-out row has this label, so it has no score. Label more rows.`];
  const named = [
    [`majority (${MAJORITY_WORDS[kind]})`, baselines.majority],
    ['TF-IDF (a simple model of word counts)', baselines.tfidf],
  ] as const;
  const compared = named.flatMap(([name, own]) => (own === null ? [] : [`${name} ${own.toFixed(3)}`]));
  const details = [
    ...(compared.length > 0 ? [`Baselines: ${compared.join('; ')}.`] : []),
    ...advise(report, config),
    describeDecidable(report),
    ...(heldOutRows < FEW_ROWS
      ? [`So few rows give only a rough score.${config.folds === 1 ? ' With --folds 5, every row is scored.' : ''}`]
      : []),
  ];
  const headline = `${quote(column)}: ${explainScore(metric, score, counted(heldOutRows, 'held-out row'))}`;
  return [headline, ...details.map((line) => `  ${line}`)];
}
