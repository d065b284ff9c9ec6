// Pieces of sentences.
import { quote } from '@medalist/data';

const LISTED_NAMES = 8;

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Such as `"a", "b" and 3 more`. */
export function listNames(names: readonly string[], limit = LISTED_NAMES): string {
  const rest = names.length - limit;
  return names.slice(0, limit).map(quote).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** Rounded down, so that none reads as certain. Thresholds are rounded alike, so that they can be compared. */
export function roundConfidence(confidence: number): number {
  return Math.floor(confidence * 1e4) / 1e4;
}

/** Without the digits that a float32 only appears to have. */
export function roundNumber(value: number): number {
  return Number(value.toPrecision(7));
}

const METRIC_WORDS = new Map<string, { title: string; meaning: (score: number) => string }>([
  ['accuracy', { title: 'accuracy', meaning: (score) => `${percent(score)} of them get the right label` }],
  ['macro_f1', { title: 'macro F1', meaning: () => '1 is perfect, and a rare label counts as much as a common one' }],
  ['micro_f1', { title: 'micro F1', meaning: () => '1 is perfect, and missed and extra labels both lower it' }],
  [
    'roc_auc',
    {
      title: 'ROC AUC',
      meaning: (score) => `it ranks two rows with different labels rightly ${percent(score)} of the time`,
    },
  ],
  [
    'r2',
    {
      title: 'R²',
      meaning: (score) => (score > 0 ? `it explains ${percent(score)}` : 'it explains none') + ' of the variation',
    },
  ],
]);

/** A score and what it means. `rows` is such as `400 held-out rows`. */
export function explainScore(metric: string, score: number | null, rows: string): string {
  const words = METRIC_WORDS.get(metric);
  if (!words) throw new RangeError(`There are no words for the metric ${metric}.`);
  if (score === null) return `${words.title} is undefined on ${rows}, which need at least two different answers.`;
  return `${words.title} ${score.toFixed(3)} on ${rows}: ${words.meaning(score)}.`;
}
