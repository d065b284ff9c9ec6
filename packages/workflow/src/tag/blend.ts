// What a blend mixes of taggers: their word probabilities.
import { isDeepStrictEqual } from 'node:util';
import { at } from '@medalist/core';
import type { BlendJob } from '../app.ts';
import type { NamedRun } from '../blend/members.ts';
import type { Context } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { readTagDataset, rowsOfSplit, type TagDataset, validatedRows } from './dataset.ts';
import type { TagConfig, Tagging } from './description.ts';
import { createPlainScorer, fitDecoding, partsOf } from './fit-decoding.ts';
import type { Evidence } from './member-weights.ts';
import {
  addWeighted,
  labelProbabilities,
  readOutOfFoldValues,
  readTestValues,
  writeProbabilities,
} from './probabilities.ts';
import { classesOf } from './types.ts';
import { blendByWeights, type Mixing } from './weighted-blend.ts';

/** Members that are this close on a word agree about it. */
const AGREEMENT = 0.01;

/** One member's values for each document. */
type Values = readonly Float32Array[];

/** The words that the members disagree on, by document. A missed word costs beta² times as much as a false one. */
function evidenceOf(
  { dataset, rows }: { dataset: TagDataset; rows: readonly number[] },
  members: readonly Values[],
  beta: number,
): Evidence[][] {
  return rows.map((row, place) => {
    const byMember = members.map((values) => labelProbabilities(dataset, row, at(values, place)));
    return Array.from(dataset.labels[row]?.classes ?? [], (label, word): Evidence => {
      const isScored = label > 0 && label <= dataset.types.length;
      return { likelihoods: byMember.map((own) => at(own, word)), weight: isScored ? 1 : 1 / beta ** 2 };
    }).filter(({ likelihoods }) => Math.max(...likelihoods) - Math.min(...likelihoods) > AGREEMENT);
  });
}

function mix(members: readonly Values[], weightsOf: (place: number) => readonly number[]): Float32Array[] {
  return at(members, 0).map((_, place) => {
    const sums: Float32Array[] = [];
    members.forEach((values, member) => addWeighted(sums, [at(values, place)], at(weightsOf(place), member)));
    return at(sums, 0);
  });
}

async function openMixing<Config extends TagConfig>(
  description: Tagging<Config>,
  { run, config, finished }: NamedRun<Config>,
): Promise<Mixing<Config, Float32Array>> {
  const { metric } = description;
  const dataset = await readTagDataset(run);
  const rows = validatedRows(dataset, finished);
  const scoreFold = createPlainScorer(dataset, metric, config);
  return {
    heading: `Cross-validated ${metric.name} over ${counted(rows.length, 'document')}, before filters:`,
    ...{ rows, parts: partsOf(dataset, rows), mix },
    async read(other, refuse) {
      const own = await readTagDataset(other.run);
      if (!isDeepStrictEqual(classesOf(own), classesOf(dataset))) {
        throw refuse('find different types. Train both on the same types, extra data included.');
      }
      return {
        oof: await readOutOfFoldValues(other.run, own, other.finished),
        test: await readTestValues(other.run, own, other.folds),
      };
    },
    evidenceOf: (members) => evidenceOf({ dataset, rows }, members, metric.beta),
    score: async (values) =>
      (await fitDecoding({ ...description, filters: [] }, { dataset, rows, config, values })).report.score,
    async writeFold(files, { rows: own, oof, test }) {
      await writeProbabilities(files.oof, dataset, { rows: own, values: oof });
      await writeProbabilities(files.test, dataset, { rows: rowsOfSplit(dataset, 'test'), values: test });
      const { score, support } = scoreFold(own, oof);
      return support > 0 ? score : null;
    },
  };
}

export function blendTagRuns<Config extends TagConfig>(
  description: Tagging<Config>,
  job: BlendJob<Config>,
  context: Context,
): Promise<void> {
  const names = { runs: 'taggers', rows: 'documents' };
  return blendByWeights({ names, open: (first) => openMixing(description, first) }, job, context);
}
