// Scores predictions against a file of known labels.
import { at, MedalistError } from '@medalist/core';
import { outputWidth } from '@medalist/data';
import type { Classification, NamedOutputs, TargetDescription } from './description.ts';
import { cleanName, labelText, namesIn, reported, sortLabels, toTruth } from './labels.ts';
import { meanScore, metricName } from './scoring.ts';
import { readSourceRows, withUniqueIds } from './source-rows.ts';

export function submissionOf<Format>({ submission }: { submission?: Format }): Format {
  if (submission) return submission;
  throw new MedalistError('config', "This app's description has no submission format. Give it one.");
}

/** A target's metric from label texts and outputs by name. A label that a row's outputs leave out is never its answer. */
function scoreByName(described: TargetDescription, rows: readonly { label: string; outputs: NamedOutputs }[]) {
  const kind = described.kind ?? 'class';
  const namesOf = ({ label, outputs }: (typeof rows)[number]) =>
    typeof outputs === 'number' ? [] : [...namesIn(label, kind), ...outputs.keys()];
  const target = {
    name: described.name,
    kind,
    labelNames: [...new Set([...(described.labelNames ?? []), ...sortLabels(new Set(rows.flatMap(namesOf)))])],
  };
  const width = outputWidth(target);
  // Wider than a model's outputs, so that a submission's close scores stay apart.
  const values = new Float64Array(rows.length * width);
  rows.forEach(({ outputs }, row) => {
    const own =
      typeof outputs === 'number'
        ? [outputs]
        : target.labelNames.map((name) => outputs.get(name) ?? outputs.get(cleanName(name)) ?? -Infinity);
    values.set(own, row * width);
  });
  const labels = rows.map(({ label }) => label);
  return rows.length === 0 ? null : described.metric.score(toTruth(labels, target), values);
}

/** The metric of a submission, which must have exactly the ids of the truth, in any order. */
export async function scoreSubmission<Config>(
  description: Classification<Config>,
  { truth, submission }: { truth: string; submission: string },
): Promise<number> {
  const targets = reported(description.targets);
  const waiting = new Map<string, { labels: (string | null)[]; where: string }>();
  for await (const row of readSourceRows(truth, description.idColumn, { columns: [], targets })) {
    waiting.set(row.id, { labels: targets.map((target) => labelText(row, target)), where: row.where });
  }
  const unmatched = (where: string, id: string, other: string) =>
    new MedalistError('input', `${where}: id ${JSON.stringify(id)} is not in ${other}. Both files need the same ids.`);

  const joined = targets.map((): { label: string; outputs: NamedOutputs }[] => []);
  for await (const row of withUniqueIds(submission, submissionOf(description).read(submission))) {
    const known = waiting.get(row.id);
    if (!known) throw unmatched(row.where, row.id, truth);
    waiting.delete(row.id);
    known.labels.forEach((label, index) => {
      if (label !== null) at(joined, index).push({ label, outputs: at(row.outputs, index) });
    });
  }
  const [missing] = waiting;
  if (missing) throw unmatched(missing[1].where, missing[0], submission);

  const score = meanScore(targets.map((target, index) => scoreByName(target, at(joined, index))));
  if (score !== null) return score;
  throw new MedalistError('input', `${truth}: ${metricName(targets)} is undefined here. Score rows of every label.`);
}
