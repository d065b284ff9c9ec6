import { at, MedalistError } from '@medalist/core';
import type { EncoderConfig } from '@medalist/models';
import { lengthsOf, type Sequences } from './sequences.ts';

/** Refuses ids and lengths that the encoder has no embedding for. */
export function checkFits(input: Sequences, { vocabSize, typeCount, maxTokens }: EncoderConfig): void {
  const id = input.ids.find((value) => value < 0 || value >= vocabSize);
  const type = typeCount > 0 ? input.typeIds.find((value) => value >= typeCount) : undefined;
  const length = lengthsOf(input).find((value) => value > maxTokens);
  const remedy = 'Use the tokenizer files that belong to this model.';
  if (id !== undefined) {
    throw new MedalistError('model', `The tokenizer gave id ${id}, but the encoder has ${vocabSize} tokens. ${remedy}`);
  }
  if (type !== undefined) {
    throw new MedalistError('model', `The tokenizer gave type ${type}, but the encoder has ${typeCount}. ${remedy}`);
  }
  if (length !== undefined) {
    throw new MedalistError(
      'config',
      `A row has ${length} tokens. Set maxTokens to the encoder's ${maxTokens} or less.`,
    );
  }
}

/**
 * The word embeddings that some data uses. The model holds only these, which spares the optimiser the rest.
 *
 * All that AdamW would do to an unused row is decay it. One more row, of ones and never looked up, undergoes exactly
 * that, and ends up holding the factor by which to scale them.
 */
export class UsedVocabulary {
  /** The encoder's config and the data, in terms of the smaller table. */
  readonly config: EncoderConfig;
  readonly inputs: Sequences[];
  private readonly usedIds: number[];

  constructor(inputs: readonly Sequences[], config: EncoderConfig) {
    const isUsed = new Uint8Array(config.vocabSize);
    for (const input of inputs) {
      checkFits(input, config);
      for (const id of input.ids) isUsed[id] = 1;
    }
    this.usedIds = [...isUsed.keys()].filter((id) => isUsed[id]);
    const rowOfId = new Int32Array(config.vocabSize);
    this.usedIds.forEach((id, row) => (rowOfId[id] = row));
    this.inputs = inputs.map((input) => ({ ...input, ids: input.ids.map((id) => at(rowOfId, id)) }));
    this.config = { ...config, vocabSize: this.usedIds.length + 1 };
  }

  shrink(whole: Float32Array): Float32Array {
    const width = this.config.hiddenWidth;
    const used = new Float32Array(this.config.vocabSize * width).fill(1, -width);
    this.usedIds.forEach((id, row) => used.set(whole.subarray(id * width, (id + 1) * width), row * width));
    return used;
  }

  /** Turns `whole`, the table that training started from, into the trained one. */
  expandInto(whole: Float32Array, used: Float32Array): Float32Array {
    const width = this.config.hiddenWidth;
    const decay = at(used, used.length - 1);
    if (decay !== 1) for (let index = 0; index < whole.length; index++) whole[index] = (whole[index] ?? 0) * decay;
    this.usedIds.forEach((id, row) => whole.set(used.subarray(row * width, (row + 1) * width), id * width));
    return whole;
  }
}
