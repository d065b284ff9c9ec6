import { MedalistError } from '@medalist/core';
import { wordsOf } from '@medalist/data';
import { loadWordEncoder } from '@medalist/tokenize';
import type { DataFiles, EncoderPlan, Preparation, Task } from '../app.ts';
import { counted, formatCount } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { writeStratifiedFolds } from '../run/folds.ts';
import type { RunFiles } from '../run/layout.ts';
import { correct } from './corrections.ts';
import { collect, findFirstCopies, type SplitName, writeDocuments } from './dataset.ts';
import type { TagConfig, TagDocument, Tagging } from './description.ts';
import { writePieces } from './pieces.ts';
import { findTypes, scoredEntities } from './types.ts';

async function readSources<Config>(description: Tagging<Config>, config: Config, data: DataFiles) {
  const read = async (path: string | null, labelled = true) =>
    path === null ? [] : collect(path, description.read(path), labelled);
  const given = await read(data.train);
  const corrected = data.corrections
    ? await correct(given, { train: data.train, corrections: data.corrections })
    : null;
  const valid = await read(data.valid);
  const extra: TagDocument[][] = [];
  for (const path of data.extra) extra.push(await read(path));
  const generated: TagDocument[] = [];
  for await (const document of description.generate?.(config) ?? []) generated.push(document);
  return {
    ...{ train: corrected?.documents ?? given, valid, extra: extra.flat(), generated },
    test: await read(data.test, false),
    notes: corrected ? [`The corrections changed ${counted(corrected.changed, 'label')}.`] : [],
  };
}

function describeEntities(entityTypes: readonly string[], types: readonly string[]): string {
  const counts = new Map(types.map((type) => [type, 0]));
  for (const type of entityTypes) counts.set(type, (counts.get(type) ?? 0) + 1);
  return `Entities: ${Array.from(counts, ([type, count]) => `${type} ${formatCount(count)}`).join(', ')}.`;
}

async function tokenize(
  documents: readonly TagDocument[],
  { config, encoder, run }: { config: TagConfig; encoder: EncoderPlan; run: RunFiles },
): Promise<string[]> {
  const notes = await encoder.writeTokenizer();
  const words = await loadWordEncoder(run.tokenizer, config);
  const pieces = documents.map((document) => words.encode(wordsOf(document)));
  await writePieces(run.tokens, pieces);
  const total = pieces.reduce((sum, { ids }) => sum + ids.length, 0);
  const longest = pieces.reduce((most, { ids }) => Math.max(most, ids.length), 0);
  return [...notes, `${counted(total, 'piece')}, all of them read; the longest document has ${formatCount(longest)}.`];
}

export async function prepare<Config extends TagConfig>(
  description: Tagging<Config>,
  { config, data, encoder, run }: Parameters<Task<Config>['prepare']>[0],
): Promise<Preparation> {
  if (!encoder) throw new Error('Tagging needs an encoder.');
  const { train, valid, extra, generated, test, notes } = await readSources(description, config, data);
  const folded = [...train, ...valid];
  const parts: [SplitName, TagDocument[]][] = [
    ['train', folded],
    ['extra', [...extra, ...generated]],
    ['test', test],
  ];
  const documents = parts.flatMap(([, own]) => own);
  const known = findTypes(description, documents);
  const typesOf = folded.map((document) => scoredEntities(document, known.types).map(({ type }) => type));
  const trainingTypes = typesOf.slice(0, train.length).flat();
  if (trainingTypes.length === 0) {
    throw new MedalistError('input', `${data.train} has no entity to learn from. Check its labels.`);
  }

  const firstCopies = findFirstCopies(documents);
  const rows = parts.flatMap(([split, own]) => own.map((document) => ({ document, split })));
  await writeDocuments(
    run.examples,
    rows.map((row, index) => ({ ...row, firstCopy: firstCopies[index] ?? index })),
    known,
  );
  await writeJson(run.targets, known);
  const stratumOf = (types: string[]) =>
    config.stratify === 'any' ? String(types.length > 0) : [...new Set(types)].sort().join(' ');
  const training = {
    ...{ ids: folded.map(({ id }) => id), strata: typesOf.map(stratumOf), givenFolds: [], validCount: valid.length },
    firstCopies: firstCopies.slice(0, folded.length),
  };
  const folds = await writeStratifiedFolds(run.folds, training, { config, trainFile: data.train });

  const sizes = Object.entries({ training: train, validation: valid, extra, generated, test })
    .filter(([, own]) => own.length > 0)
    .map(([name, own]) => `${formatCount(own.length)} ${name}`);
  return {
    foldCount: folds.foldCount,
    notes: [
      `Documents: ${sizes.join(', ')}.`,
      ...notes,
      describeEntities(trainingTypes, known.types),
      ...folds.notes,
      ...(await tokenize(documents, { config, encoder, run })),
    ],
  };
}
