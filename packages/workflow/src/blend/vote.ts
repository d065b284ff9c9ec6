// A vote over submission files. A format reads single labels, ranked lists and scores alike as a score for each label
// that a line names, so the vote is their mean.
import { at, MedalistError } from '@medalist/core';
import { type Target, writeCsv } from '@medalist/data';
import { rankShares } from '@medalist/ensemble';
import type { VoteJob } from '../app.ts';
import type { Classification, NamedOutputs, SubmissionFormat, TargetDescription } from '../classify/description.ts';
import { reported, sortLabels } from '../classify/labels.ts';
import { submissionOf } from '../classify/score.ts';
import { withUniqueIds } from '../classify/source-rows.ts';

/** Just enough to part two equal float32 values. */
const NUDGE = 1 + 2 ** -22;

type Scores = ReadonlyMap<string, number>;

interface Line {
  where: string;
  outputs: readonly NamedOutputs[];
}

/** The ids of the first file, and each file's lines in that order. */
async function readAligned(
  format: SubmissionFormat,
  paths: readonly string[],
): Promise<{ ids: string[]; files: Line[][] }> {
  const files: Map<string, Line>[] = [];
  for (const path of paths) {
    const lines = new Map<string, Line>();
    for await (const line of withUniqueIds(path, format.read(path))) lines.set(line.id, line);
    files.push(lines);
  }
  const first = at(files, 0);
  const lacking = (id: string, { where }: Line, file: number) =>
    new MedalistError(
      'input',
      `${where}: id ${JSON.stringify(id)} is not in ${at(paths, file)}. Every file needs the same ids.`,
    );
  const aligned = files.map((lines, file) => {
    for (const [id, line] of lines) if (!first.has(id)) throw lacking(id, line, 0);
    return [...first].map(([id, line]) => {
      const own = lines.get(id);
      if (!own) throw lacking(id, line, file);
      return own;
    });
  });
  return { ids: [...first.keys()], files: aligned };
}

/** A regression's number goes under the name ''. */
function scoresOf({ where, outputs }: Line, index: number, { labelNames }: TargetDescription): Scores {
  const own = at(outputs, index);
  if (typeof own === 'number') return new Map([['', own]]);
  // A ranked list holds the place of a repeated label under that label and a number.
  const named = [...own].filter(
    ([label]) => !own.has(/^(.+) \d+$/.exec(label)?.[1] ?? '') || labelNames?.includes(label),
  );
  const unknown = labelNames && named.find(([label]) => !labelNames.includes(label));
  if (!unknown) return new Map(named);
  throw new MedalistError('input', `${where}: ${JSON.stringify(unknown[0])} is not one of the labels. Correct it.`);
}

/** Each score as its rank among the file's scores for that label. */
function toRanks(file: readonly Scores[], labels: readonly string[]): Scores[] {
  const ranks = labels.map((label) => rankShares(file.map((scores) => scores.get(label) ?? -Infinity)));
  return file.map((_, row) => new Map(labels.map((label, index) => [label, at(at(ranks, index), row)])));
}

/** One row's mean. Of equal classes the first to be named wins, and a class that no file names is never listed. */
function voteOn(ballots: readonly Scores[], { kind, labelNames }: Target): Float32Array {
  const sums = new Map<string, number>();
  for (const scores of ballots) for (const [label, score] of scores) sums.set(label, (sums.get(label) ?? 0) + score);
  const means = new Map<string, number>();
  let floor = -Infinity;
  for (const [label, sum] of [...sums].sort((a, b) => b[1] - a[1]).reverse()) {
    const mean = Math.fround(sum / ballots.length);
    floor = kind === 'class' && mean <= floor ? Math.fround(floor * NUDGE) : mean;
    means.set(label, floor);
  }
  const unnamed = kind === 'class' ? -Infinity : 0;
  return Float32Array.from(kind === 'regression' ? [''] : labelNames, (label) => means.get(label) ?? unnamed);
}

export async function voteOverSubmissions<Config>(
  description: Classification<Config>,
  { submissions, output, note }: VoteJob,
): Promise<number> {
  const format = submissionOf(description);
  const { ids, files } = await readAligned(format, submissions);
  const polls = reported(description.targets).map((described, index) => {
    const { name, kind = 'class' } = described;
    const scores = files.map((lines) => lines.map((line) => scoresOf(line, index, described)));
    const named = () => sortLabels(new Set(scores.flat().flatMap((own) => [...own.keys()])));
    const target = { name, kind, labelNames: kind === 'regression' ? [] : (described.labelNames ?? named()) };
    const unscaled = scores.findIndex((file) =>
      file.some((own) => [...own.values()].some((score) => score < 0 || score > 1)),
    );
    if (kind === 'regression' || unscaled < 0) return { target, scores };
    note(`${at(submissions, unscaled)} has scores outside 0 to 1, so the ranks within each file are averaged.`);
    return { target, scores: scores.map((file) => toRanks(file, target.labelNames)) };
  });
  const targets = polls.map(({ target }) => target);
  const outputsOf = (row: number) =>
    polls.map(({ target, scores }) =>
      voteOn(
        scores.map((file) => at(file, row)),
        target,
      ),
    );
  await writeCsv(
    output,
    format.header,
    ids.map((id, row) => format.toRow(id, outputsOf(row), targets)),
  );
  return ids.length;
}
