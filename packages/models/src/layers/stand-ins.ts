import type { DistanceTables, Tensor } from '@medalist/engine';
import type { Recurrent } from './recurrent.ts';

/**
 * What an export puts in place of the layers whose ops depend on the lengths of a batch's rows. Everything else is
 * traced from its own code. The flat list of tokens is then every row padded to one length.
 */
export interface StandIns {
  /** `attendWithin`. NEZHA's tables are [distances, headWidth], and DeBERTa's [buckets, width]. */
  attend(qkv: Tensor, options: { tables: DistanceTables | undefined; radius: number | undefined }): Tensor;
  /** [tokens, ...] -> [sequences, ...] */
  reduce(states: Tensor, how: 'sum' | 'mean' | 'max'): Tensor;
  recurrent(block: Recurrent, states: Tensor): Tensor;
}
