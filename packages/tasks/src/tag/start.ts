// The weights that a tagger starts from.
import { at } from '@medalist/core';
import type { EncoderConfig, EncoderWeights } from '@medalist/models';
import { isWordTable, type PieceMarks } from '@medalist/train';
import { ENCODER } from './model.ts';

/** Some tables already have spare rows beyond their tokenizer's ids. */
export function withAddedToken(config: EncoderConfig, { added }: PieceMarks): EncoderConfig {
  return added?.id === config.vocabSize ? { ...config, vocabSize: added.id + 1 } : config;
}

/** Reads a tagger's weights from a pretrained encoder, whose table gains the added token's row. */
export function pretrainedReader(pretrained: EncoderWeights, config: EncoderConfig, { added }: PieceMarks) {
  const width = config.hiddenWidth;
  return (name: string): Float32Array | undefined => {
    if (!name.startsWith(`${ENCODER}.`)) return undefined;
    const { values } = pretrained.read(name.slice(ENCODER.length + 1));
    if (!added || !isWordTable({ name })) return values;
    const table = values.length < config.vocabSize * width ? new Float32Array(config.vocabSize * width) : values;
    if (table !== values) table.set(values);
    for (let column = 0; column < width; column++) {
      const sum = added.like.reduce((total, id) => total + at(values, id * width + column), 0);
      table[added.id * width + column] = sum / added.like.length;
    }
    return table;
  };
}
