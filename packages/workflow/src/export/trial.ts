// An export's check of itself. Its rows are made up, so it needs none of the run's data.
import { at, createRandom, MedalistError, pick } from '@medalist/core';
import { type OnnxFeeds, type OnnxGraph, runOnnx } from '@medalist/models';
import type { TokenTable } from '@medalist/tokenize';
import type { Trial } from './hooks.ts';

/** Far above rounding, even a GPU's, and far below what a wrong graph gives. */
const MAX_DIFFERENCE = 1e-2;
const LENGTHS = [1, 6, 23];

/** Texts of ordinary tokens, as their ids. None is longer than `longest`. */
export function madeUpTexts({ isSpecial }: TokenTable, longest: number, lengths = LENGTHS): number[][] {
  const random = createRandom(0, 'export');
  const ordinary = [...isSpecial.keys()].filter((id) => !isSpecial[id]);
  return lengths.map((length) => Array.from({ length: Math.min(length, longest) }, () => pick(ordinary, random)));
}

export function tokenFeeds(
  sequences: readonly { ids: ArrayLike<number>; typeIds: ArrayLike<number> }[],
  prefix = '',
): OnnxFeeds {
  return {
    [`${prefix}input_ids`]: sequences.map(({ ids }) => ids),
    [`${prefix}attention_mask`]: sequences.map(({ ids }) => new Uint8Array(ids.length).fill(1)),
    [`${prefix}token_type_ids`]: sequences.map(({ typeIds }) => typeIds),
  };
}

/** Runs the written file in ONNX Runtime, and says how far it is from the engine. */
export async function checkOnnx(path: string, { inputs }: OnnxGraph, { feeds, expected }: Trial): Promise<string> {
  const outputOf = await runOnnx(path, inputs, feeds);
  let largest = 0;
  for (const { output, row, values, start = 0, scale = 1 } of expected) {
    const found = outputOf(output, row).subarray(start);
    Array.from(values).forEach((value, index) => {
      largest = Math.max(largest, Math.abs(at(found, index) - value) / scale);
    });
  }
  const difference = largest.toExponential(1);
  if (largest <= MAX_DIFFERENCE) return `On made-up rows, ONNX Runtime is within ${difference} of the run in fp32.`;
  throw new MedalistError(
    'model',
    `The ONNX model is up to ${difference} away from the run's, so it was not kept. ` +
      'A network of your own may mix the rows of a batch. Otherwise, please report this.',
  );
}
