import type { EncoderConfig } from '@medalist/models';
import type { Sequences } from './sequences.ts';
import { checkFits, type UsedVocabulary } from './vocabulary.ts';

/** In place of a `UsedVocabulary`, where the rows that the data never uses still have a say. */
export function wholeVocabulary(
  inputs: readonly Sequences[],
  config: EncoderConfig,
): Pick<UsedVocabulary, 'config' | 'inputs' | 'shrink' | 'expandInto'> {
  for (const input of inputs) checkFits(input, config);
  return { config, inputs: [...inputs], shrink: (whole) => whole, expandInto: (_, trained) => trained };
}
