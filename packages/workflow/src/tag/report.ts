import { formatCount, formatScore } from '../cli/format.ts';
import type { TagMetric } from './description.ts';
import type { TagScore } from './scoring.ts';

/** `tagging` in `metrics.json`. Every score is cross-validated. */
export interface TagReport extends TagScore {
  types: Record<string, TagScore & { threshold: number }>;
  /** With thresholds searched for that, and no filter. */
  withoutRules: Omit<TagScore, 'support'>;
  /** By how much the score before the filters falls without each rule. */
  rules: Record<string, number>;
  filters: Record<string, { gain: number; kept: boolean }>;
}

const signed = (gain: number) => `${gain < 0 ? '' : '+'}${formatScore(gain)}`;

export function describeReport(report: TagReport, { name, unit }: TagMetric): string[] {
  const cellsOf = ({ score, precision, recall, support }: TagScore) => [
    ...[score, precision, recall].map(formatScore),
    formatCount(support),
  ];
  const table = [
    ['Out of fold', name, 'precision', 'recall', unit === 'word' ? 'tokens' : 'entities', 'threshold'],
    ...Object.entries(report.types).map(([type, own]) => [`  ${type}`, ...cellsOf(own), own.threshold.toFixed(3)]),
    ['  all', ...cellsOf(report)],
  ];
  const widthOf = (column: number) => Math.max(...table.map((cells) => cells[column]?.length ?? 0));
  const { score, precision, recall } = report.withoutRules;
  const rules = Object.entries(report.rules).map(([rule, gain]) => `  Rule ${rule}: ${signed(gain)}`);
  const plain = `${name} ${formatScore(score)}, precision ${formatScore(precision)}, recall ${formatScore(recall)}`;
  return [
    ...table.map((cells) =>
      cells.map((cell, column) => (column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column)))).join('  '),
    ),
    ...(rules.length > 0 ? [`Without rules: ${plain}.`, ...rules] : []),
    ...Object.entries(report.filters).map(
      ([filter, { gain, kept }]) => `  Filter ${filter}: ${signed(gain)}, ${kept ? 'kept' : 'left off'}`,
    ),
  ];
}
