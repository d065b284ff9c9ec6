// Writing, scoring and voting over submissions, which have a line for each word that is in an entity.
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { entitiesOf, tagsOf, writeCsv } from '@medalist/data';
import { entityScores, tokenScores } from '@medalist/metrics';
import type { SubmitJob, VoteJob } from '../app.ts';
import { submissionOf } from '../classify/score.ts';
import { counted } from '../cli/format.ts';
import { applyLines } from './corrections.ts';
import { collect, documentsAt, readTagDataset, rowsOfSplit } from './dataset.ts';
import { openDecoder } from './decoder.ts';
import type { TagConfig, TagDocument, Tagging, TagLine } from './description.ts';
import { addWeighted, readTestValues } from './probabilities.ts';
import { openWordPredictor } from './tagger.ts';
import { classesOf, findTypes, OUTSIDE, readTypes, scoredEntities } from './types.ts';

async function writeLines<Config>(description: Tagging<Config>, path: string, lines: readonly TagLine[]) {
  const format = submissionOf(description);
  await writeCsv(
    path,
    format.header,
    lines.map((line, index) => format.toRow(line, index)),
  );
  return lines.length;
}

async function predictTest<Config extends TagConfig>(
  description: Tagging<Config>,
  member: SubmitJob<Config>['members'][number],
  note: SubmitJob<Config>['note'],
) {
  const { run, folds, freshTestFile } = member;
  if (freshTestFile === null) {
    const dataset = await readTagDataset(run);
    const documents = documentsAt(dataset, rowsOfSplit(dataset, 'test'));
    return { documents, values: await readTestValues(run, dataset, folds) };
  }
  const documents = await collect(freshTestFile, description.read(freshTestFile), false);
  note(`Predicting afresh: ${counted(documents.length, 'document')}.`);
  const predictor = await openWordPredictor(member, { note, resident: false });
  try {
    return { documents, values: await predictor.predict(documents) };
  } finally {
    predictor.close();
  }
}

/** Decodes the mean of the members, each counting equally, as the first of them decodes. */
export async function submit<Config extends TagConfig>(
  description: Tagging<Config>,
  { members, output, note }: SubmitJob<Config>,
): Promise<number> {
  submissionOf(description);
  const first = at(members, 0);
  const classes = classesOf(await readTypes(first.run));
  const decode = await openDecoder(description, first);
  if (members.length > 1) note("The first run's thresholds decode the mean. blend searches new ones.");
  const sums: Float32Array[] = [];
  let documents: TagDocument[] = [];
  for (const member of members) {
    if (!isDeepStrictEqual(classesOf(await readTypes(member.run)), classes)) {
      throw new MedalistError(
        'run',
        `${member.run.folder} and ${first.run.folder} find different types. Submit them apart.`,
      );
    }
    const predicted = await predictTest(description, member, note);
    addWeighted(sums, predicted.values, 1 / members.length);
    documents = predicted.documents;
  }
  const lines: TagLine[] = [];
  for (const [index, document] of documents.entries()) {
    const entities = await decode(document, { classes, values: at(sums, index) });
    tagsOf(entities, document.starts.length).forEach((tag, word) => {
      if (tag !== OUTSIDE) lines.push({ document: document.id, word, tag });
    });
  }
  return writeLines(description, output, lines);
}

/** The submission's tags are taken as they are, so a wrong prefix costs what the metric says. */
export async function scoreSubmission<Config>(
  description: Tagging<Config>,
  files: { truth: string; submission: string },
): Promise<number> {
  const { unit, beta } = description.metric;
  const documents = await collect(files.truth, description.read(files.truth), true);
  const { types } = findTypes(description, documents);
  const given = new Map(documents.map(({ id, starts }) => [id, Array<string>(starts.length).fill(OUTSIDE)]));
  await applyLines(given, submissionOf(description).read(files.submission), files.truth);
  const [truth, tags] = [documents.map((document) => scoredEntities(document, types)), [...given.values()]];
  if (unit === 'entity') return entityScores(truth, tags.map(entitiesOf), beta).f;
  const trueTags = truth.map((entities, index) => tagsOf(entities, at(tags, index).length));
  return tokenScores(trueTags, tags, beta).f;
}

/** A word gets its commonest tag if at least half of the submissions tag it. The earliest submission breaks ties. */
export async function vote<Config>(description: Tagging<Config>, { submissions, output }: VoteJob): Promise<number> {
  const votes = new Map<string, Map<number, string[]>>();
  for (const path of submissions) {
    for await (const { document, word, tag } of submissionOf(description).read(path)) {
      const words = votes.get(document) ?? new Map<number, string[]>();
      if (tag !== OUTSIDE) votes.set(document, words.set(word, [...(words.get(word) ?? []), tag]));
    }
  }
  const lines = [...votes].flatMap(([document, words]) =>
    [...words]
      .filter(([, tags]) => 2 * tags.length >= submissions.length)
      .sort(([a], [b]) => a - b)
      .map(([word, tags]) => {
        const count = (tag: string) => tags.filter((other) => other === tag).length;
        return { document, word, tag: tags.reduce((best, tag) => (count(tag) > count(best) ? tag : best)) };
      }),
  );
  return writeLines(description, output, lines);
}
