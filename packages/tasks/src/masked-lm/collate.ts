import { at, type Random } from '@medalist/core';
import { tf } from '@medalist/engine';
import { createLayout, type EncoderConfig, type LayoutShape, type TokenIds, tokenTensors } from '@medalist/models';
import type { Masking } from './rows.ts';
import type { MaskedLmSettings } from './settings.ts';
import type { MaskedLmInput } from './network.ts';

export interface Collation {
  config: EncoderConfig;
  masking: Masking;
  shape: LayoutShape;
  random: Random;
  secondLoss: MaskedLmSettings['pretrainTask'];
}

/** Masks a batch. Its tensors' shapes depend on `shape` alone, so that new masks need no new recording. */
export function collateMasked(
  sequences: readonly (TokenIds & { label: number })[],
  { config, masking, shape, random, secondLoss }: Collation,
): MaskedLmInput {
  const { tokenCount } = shape;
  const rowCount = shape.groups.reduce((sum, group) => sum + group.rowCount, 0);
  const positions = new Int32Array(masking.limit(tokenCount, rowCount));
  const labels = new Int32Array(positions.length).fill(-1);
  const rowLabels = new Int32Array(rowCount).fill(-1);
  let [slot, start] = [0, 0];
  const masked = sequences.map(({ ids, typeIds, label }, row) => {
    const drawn = masking.apply(ids, random);
    for (let index = 0; index < drawn.positions.length; index++, slot++) {
      const position = at(drawn.positions, index);
      positions[slot] = start + position;
      labels[slot] = at(ids, position);
    }
    start += ids.length;
    rowLabels[row] = label;
    return { ids: drawn.ids, typeIds };
  });
  if (slot > positions.length) throw new Error(`${slot} masks do not fit ${positions.length} slots.`);

  const lengths = sequences.map(({ ids }) => ids.length);
  const layout = createLayout(lengths, shape, config.headCount);
  const inputOf = (rows: readonly TokenIds[]) => ({ layout, tokens: tokenTensors(rows, tokenCount, config) });
  const ints = (values: Int32Array) => tf.tensor1d(values, 'int32');
  return {
    masked: inputOf(masked),
    unmasked: secondLoss === 'simcse' ? inputOf(sequences) : undefined,
    positions: secondLoss === 'nsp' ? tf.concat([ints(positions), layout.firstTokens]) : ints(positions),
    ...{ labels: ints(labels), rowLabels: ints(rowLabels) },
  };
}
