// The weights that pre-training starts from. None of this needs the engine.
import { at } from '@medalist/core';
import { rowOf, takeRows } from '@medalist/data';
import { openEncoderWeights, randomEncoderWeights, writeEncoderFolder } from '@medalist/models';
import type { Sequences } from '@medalist/tasks';
import { mapByRank, type TokenTable, trainWord2vec } from '@medalist/tokenize';
import { buildsVocabulary } from './settings.ts';
import type { Origin } from './origin.ts';

const WORDS = 'embeddings.words';

export interface StartJob {
  origin: Origin;
  /** Of the tokenizer that the model will have. */
  table: TokenTable;
  /** Replaces the rows of the word table that it has values for. */
  wordVectors?: Float32Array | undefined;
}

/**
 * Word2vec's vectors share a large common part and vary in length with a word's frequency. Each loses that part and
 * takes the typical length of the table's rows, which the layers above expect. Rows of zeros are words without one.
 */
export function placeVectors(words: Float32Array, vectors: Float32Array, width: number): Float32Array {
  const lengthOf = (values: Float32Array) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  const known = [...Array(vectors.length / width).keys()].filter((id) => lengthOf(rowOf(vectors, id, width)) > 0);
  const mean = new Float64Array(width);
  for (const id of known) {
    rowOf(vectors, id, width).forEach((value, index) => (mean[index] = at(mean, index) + value / known.length));
  }
  const typical = lengthOf(words) / Math.sqrt(words.length / width);
  for (const id of known) {
    const centred = rowOf(vectors, id, width).map((value, index) => value - at(mean, index));
    const scale = typical / lengthOf(centred);
    if (Number.isFinite(scale))
      words.set(
        centred.map((value) => value * scale),
        id * width,
      );
  }
  return words;
}

export function learnWordVectors(sequences: Sequences, { origin, table }: StartJob, signal: AbortSignal) {
  return trainWord2vec(sequences, {
    vocabularySize: table.tokens.length,
    width: origin.architecture.hiddenWidth,
    skippedIds: [...table.isSpecial.keys()].filter((id) => table.isSpecial[id]),
    ...{ epochs: origin.config.word2vecEpochs, seed: origin.config.seed, signal },
  });
}

/** Writes the config and weights, but not the tokenizer. */
export async function writeStart(folder: string, { origin, table, wordVectors }: StartJob): Promise<void> {
  const { architecture, config: settings } = origin;
  const width = architecture.hiddenWidth;
  // Our tokenizer gives a pair's second text type 1, for which RoBERTa has no row.
  const typeCount = architecture.typeCount === 1 ? 2 : architecture.typeCount;
  const own = buildsVocabulary(settings) && { vocabSize: table.tokens.length, typeCount };
  const config = { ...architecture, ...own };
  const withVectors = (read: (name: string) => Float32Array) => (name: string) =>
    name === WORDS && wordVectors ? placeVectors(read(name), wordVectors, width) : read(name);

  if (origin.folder === null) {
    return writeEncoderFolder(folder, { config, read: withVectors(randomEncoderWeights(config, settings.seed)) });
  }

  const pretrained = openEncoderWeights(origin.folder, architecture);
  function mapped(name: string, rows: readonly number[] | null): Float32Array {
    const { values } = pretrained.read(name);
    if (name === 'embeddings.types' && config.typeCount > architecture.typeCount)
      return takeRows(values, [0, 0], width);
    if (!rows || (name !== WORDS && name !== 'maskedLm.bias')) return values;
    return takeRows(values, rows, values.length / architecture.vocabSize);
  }
  try {
    const scores = pretrained.has('maskedLm.bias') ? pretrained.read('maskedLm.bias').values : undefined;
    const rows = buildsVocabulary(settings) ? [...(await mapByRank(table, origin.folder, { scores }))] : null;
    const read = withVectors((name) => mapped(name, rows));
    await writeEncoderFolder(folder, { config, names: pretrained.names, read });
  } finally {
    pretrained.close();
  }
}
