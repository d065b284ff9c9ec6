// The texts that a vocabulary, word vectors and pre-training are made from. No label is ever read.
import { statSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import { readArrow, storedFile, toBatches, writeArrow } from '@medalist/data';
import { nearestTexts } from '@medalist/ensemble';
import { buildVocabulary, writeVocabulary } from '@medalist/tokenize';
import type { DataFiles, TextReader } from '../app.ts';
import { readSourceRows } from '../classify/source-rows.ts';
import { counted, formatCount } from '../cli/format.ts';
import type { Screen } from '../cli/screen.ts';
import { buildsVocabulary, type PretrainConfig } from './settings.ts';
import { copyTokenizer, type Origin } from './origin.ts';
import { readUnlabelled } from './unlabelled.ts';

export interface CorpusJob {
  data: DataFiles;
  /** For the rows of the training, extra, validation and test files. */
  rows: TextReader;
  /** For those of the app's own unlabelled file, if it has one. */
  unlabelled: TextReader | undefined;
  config: PretrainConfig;
  screen: Screen;
}

/** Of unlabelled text held in memory. Its tokens and the plan of their batches take several times as much. */
const MAX_CHARACTERS = 256e6;
const PROGRESS_TEXTS = 1000;
const CORPUS_SCHEMA = { text: 'text' } as const;

/** The unlabelled files that the settings read. */
export const unlabelledFiles = ({ unlabelled = [] }: DataFiles, config: PretrainConfig) =>
  config.nearestTexts === 0 ? [] : unlabelled;

function tooLarge(subject: string, remedy: string): MedalistError {
  const limit = `${formatCount(MAX_CHARACTERS / 1e6)} million characters`;
  return new MedalistError('config', `${subject} more than the ${limit} that pre-training holds in memory. ${remedy}`);
}

const CHOOSE_NEAREST = 'Add --set nearestTexts=40000 to keep the texts most like your own, or 0 to read none.';

/** Refuses at once what would be refused after minutes of reading. */
export function checkCorpusSize(data: DataFiles, config: PretrainConfig): void {
  const files = unlabelledFiles(data, config);
  // JSON spends up to six bytes on a character.
  // A zip may hold much else, so a file inside one is left to the count made while reading.
  const onDisk = files.filter((path) => storedFile(path) === path);
  const fewestCharacters = onDisk.reduce((sum, path) => sum + statSync(path).size, 0) / 6;
  if (config.nearestTexts === null && fewestCharacters > MAX_CHARACTERS) {
    throw tooLarge(`The text of ${files.join(' and ')} is`, CHOOSE_NEAREST);
  }
}

async function* readTableTexts(path: string, reader: TextReader): AsyncGenerator<string> {
  for await (const { cell } of readSourceRows(path, null, reader)) yield* reader.read(cell);
}

async function readOwnTexts({ data, rows }: CorpusJob): Promise<Set<string>> {
  const texts = new Set<string>();
  for (const path of [data.train, data.valid ?? [], data.extra, data.test ?? []].flat()) {
    for await (const text of rows.readFile?.(path) ?? readTableTexts(path, rows)) texts.add(text.trim());
  }
  texts.delete('');
  return texts;
}

async function readCorpus(job: CorpusJob): Promise<{ texts: string[]; note: string }> {
  const { data, config, screen } = job;
  const texts = await readOwnTexts(job);
  if (texts.size === 0) throw new MedalistError('input', `${data.train} has no text. Check the file and its columns.`);
  const ownCount = texts.size;
  const count = config.nearestTexts;
  const remedy = count === null ? CHOOSE_NEAREST : 'Lower nearestTexts.';
  let [seen, characters] = [0, 0];
  async function* candidates() {
    for (const path of unlabelledFiles(data, config)) {
      for await (const read of readUnlabelled(path, [job.unlabelled ?? [], job.rows].flat())) {
        const text = read.trim();
        if (text === '') continue;
        if (++seen % PROGRESS_TEXTS === 0) screen.progress('Unlabelled texts', null, `${formatCount(seen)} read`);
        // The first so many stand for those that will be kept.
        if (seen <= (count ?? Infinity)) characters += text.length;
        if (characters > MAX_CHARACTERS) throw tooLarge('The unlabelled texts are', remedy);
        yield text;
      }
    }
  }

  const chooses = count !== null && unlabelledFiles(data, config).length > 0;
  const nearest = chooses && (await nearestTexts(candidates(), { trainingTexts: [...texts], count }));
  for await (const text of nearest ? nearest.map((kept) => kept.text) : candidates()) {
    // A copy, because a slice keeps the whole piece of the file that it was cut from.
    texts.add(Buffer.from(text).toString());
  }
  const added = seen > 0 ? `, and ${formatCount(texts.size - ownCount)} of ${counted(seen, 'unlabelled text')}` : '';
  return { texts: [...texts], note: `Corpus: ${counted(ownCount, 'distinct text')} of the data's rows${added}.` };
}

/** Writes the corpus and the tokenizer that the encoder will have, and returns notes on them. */
export async function prepareCorpus(
  to: { corpus: string; tokenizer: string },
  origin: Origin,
  job: Omit<CorpusJob, 'config'>,
): Promise<string[]> {
  const { config, folder } = origin;
  const { texts, note } = await readCorpus({ ...job, config });
  const rows = texts.map((text) => ({ text }));
  await writeArrow(to.corpus, { schema: CORPUS_SCHEMA }, toBatches(CORPUS_SCHEMA, rows));
  if (folder !== null && !buildsVocabulary(config)) {
    await copyTokenizer(folder, to.tokenizer);
    return [note];
  }
  const limits = { minCount: config.vocabularyMinCount, maxSize: config.vocabularySize };
  const vocabulary = await buildVocabulary(texts, limits);
  await writeVocabulary(to.tokenizer, vocabulary);
  const unknown = vocabulary.counts[1] ?? 0;
  const leftOut = unknown > 0 ? `; ${counted(unknown, 'word')} of the corpus will be read as unknown` : '';
  return [note, `Vocabulary: ${counted(vocabulary.tokens.length, 'token')}${leftOut}.`];
}

export async function loadCorpus(path: string): Promise<readonly string[]> {
  return (await readArrow(path, CORPUS_SCHEMA)).columns.text;
}
