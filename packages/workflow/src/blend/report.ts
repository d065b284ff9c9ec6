// The comparison in words.
import { at } from '@medalist/core';
import { meanScore } from '../classify/scoring.ts';
import { counted, formatScore } from '../cli/format.ts';
import type { Comparison, Scored } from './compare.ts';

/** The mean and the sample standard deviation, over the folds where the metric is defined. */
function describeFolds(folds: Scored['folds']): string {
  const defined = folds.filter((score) => score !== null);
  const mean = meanScore(defined);
  if (mean === null || defined.length < 2) return formatScore(mean);
  const variance = defined.reduce((sum, score) => sum + (score - mean) ** 2, 0) / (defined.length - 1);
  return `${formatScore(mean)} ± ${formatScore(Math.sqrt(variance))}`;
}

export function describeComparison(table: Comparison, metric: string): string[] {
  const { members, methods, leftOut, kept, choice } = table;
  const width = Math.max(...[...members, ...methods, choice].map((scored) => scored?.name.length ?? 0));
  const cells = (name: string, pooled: string, folds: string) =>
    `${name.padEnd(width + 2)}  ${pooled.padEnd(9)}  ${folds}`;
  const line = ({ name, oof, folds }: Scored) => cells(`  ${name}`, formatScore(oof), describeFolds(folds));
  const folds = counted(at(members, 0).folds.length, table.innerFolds ? 'inner fold' : 'fold');
  const keptScore = methods.find(({ name }) => name === kept)?.oof ?? Infinity;
  const better = members.filter(({ oof }) => oof !== null && oof > keptScore).map(({ name }) => name);
  const leftOutFor = (reason: string) => leftOut.filter((method) => method.reason === reason).map(({ name }) => name);
  return [
    `Cross-validated ${metric} over ${counted(table.rows, 'row')} in ${folds}:`,
    cells('Members', 'all rows', 'by fold'),
    ...members.map(line),
    'Methods',
    ...methods.map((method) => line(method) + (method.name === kept ? '  kept' : '')),
    ...(choice
      ? [
          'Choosing the best is itself a fit. Scored fairly:',
          `${cells(`  ${choice.name}`, '', describeFolds(choice.folds))}  ${choice.methods.join(', ')}`,
        ]
      : []),
    ...[...new Set(leftOut.map(({ reason }) => reason))].map(
      (reason) => `Left out ${leftOutFor(reason).join(', ')}: ${reason}.`,
    ),
    ...(better.length > 0 ? [`The blend scores below ${better.join(' and ')} alone.`] : []),
  ];
}
