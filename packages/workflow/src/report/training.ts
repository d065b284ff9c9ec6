// A run's curves.
import type { Figure, Line } from '@medalist/report';
import type { EpochSummary } from '@medalist/tasks';
import { formatScore } from '../cli/format.ts';
import { readRecord } from '../pretrain/record.ts';
import { foldFiles, foldTitle } from '../run/layout.ts';
import type { RunRecord } from './record.ts';
import { readStepLosses } from './scalars.ts';

const MAX_HEADS = 24;
/** A head's name for the score of an exit layer. */
const EXIT = /^layer (\d+)$/;

interface Trained {
  name: string;
  history: readonly EpochSummary[];
  keptEpoch?: number | undefined;
}

const curves = (models: readonly Trained[], valueOf: (summary: EpochSummary) => number | null): Line[] =>
  models.map(({ name, history }) => ({
    name,
    points: history.map((summary) => ({ x: summary.epoch + 1, y: valueOf(summary) })),
  }));

const perEpoch = (title: string, y: string, lines: Line[]): Figure => ({ kind: 'lines', title, x: 'epoch', y, lines });

function lossFigure(title: string, models: readonly Trained[]): Figure {
  const training = curves(models, ({ trainLoss }) => trainLoss).map((line) => ({ ...line, dashed: true }));
  const lines = [...training, ...curves(models, ({ validLoss }) => validLoss)];
  return {
    ...perEpoch(title, 'loss', lines),
    note: 'Dashed in training, and solid in validation.',
  };
}

function exitFigure(models: readonly Trained[], metric: string): Figure {
  const lines = models.map(({ name, history, keptEpoch = -1 }) => {
    const points = Object.entries(history.at(keptEpoch)?.headScores ?? {}).flatMap(([head, y]) => {
      const layer = EXIT.exec(head)?.[1];
      return layer === undefined ? [] : [{ x: Number(layer), y }];
    });
    return { name, points: points.sort((a, b) => a.x - b.x) };
  });
  return {
    kind: 'lines',
    title: 'Score by exit layer',
    note: 'In the epoch that each fold kept.',
    x: 'layer',
    y: metric,
    lines,
  };
}

const headScore = ({ headScores }: EpochSummary, head: string) =>
  Object.hasOwn(headScores, head) ? (headScores[head] ?? null) : null;

function epochCharts(models: readonly Trained[], heads: readonly string[], metric: string): Figure[] {
  const left = heads.length > MAX_HEADS ? ` Only ${MAX_HEADS} of the ${heads.length} heads have a chart.` : '';
  const score = perEpoch(
    'Validation score',
    metric,
    curves(models, ({ validScore }) => validScore),
  );
  return [
    lossFigure('Loss', models),
    { ...score, note: `Before any mixing or fitted threshold.${left}` },
    ...heads.slice(0, MAX_HEADS).map((head) =>
      perEpoch(
        head,
        'score',
        curves(models, (summary) => headScore(summary, head)),
      ),
    ),
  ];
}

/** One epoch makes no curve, but its steps do. */
function onlyEpoch({ run, results, metrics }: RunRecord, heads: readonly string[]): Figure[] {
  const lines = Array.from(results.keys(), (fold) => ({
    name: foldTitle(fold),
    points: readStepLosses(foldFiles(run, fold)).map(({ step, value }) => ({ x: step, y: value })),
  }));
  const rows = [...results].flatMap(([fold, { history }]) =>
    history.map((summary) => {
      const values = [
        summary.trainLoss,
        summary.validLoss,
        summary.validScore,
        ...heads.map((head) => headScore(summary, head)),
      ];
      return [foldTitle(fold), ...values.map((value) => (value === null ? null : formatScore(value)))];
    }),
  );
  const header = ['model', 'training loss', 'validation loss', metrics.metric, ...heads];
  return [
    { kind: 'lines', title: 'Training loss', note: 'The mean of the steps so far.', x: 'step', y: 'loss', lines },
    { kind: 'table', title: 'After the one epoch', header, rows },
  ];
}

export async function trainingFigures(record: RunRecord): Promise<Figure[]> {
  const { run, manifest, results, firstStage, metrics } = record;
  const models = Array.from(results, ([fold, result]) => ({ name: foldTitle(fold), ...result }));
  const named = models.flatMap(({ history }) => history.flatMap(({ headScores }) => Object.keys(headScores)));
  const heads = [...new Set(named)].filter((head) => !EXIT.test(head));
  const pretraining = manifest.makesEncoder ? (await readRecord(run.pretrained))?.result?.history : undefined;
  const stages = [
    { name: 'First stage', history: firstStage?.history ?? [] },
    { name: 'Pre-training', history: pretraining ?? [] },
  ];
  const hasCurve = ({ history }: Trained) => history.length > 1;
  return [
    ...(models.some(hasCurve) ? epochCharts(models, heads, metrics.metric) : onlyEpoch(record, heads)),
    exitFigure(models, metrics.metric),
    ...stages.filter(hasCurve).map((stage) => lossFigure(`${stage.name}: loss`, [stage])),
  ];
}
