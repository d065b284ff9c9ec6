import { at } from '@medalist/core';
import { attendFromRows, createAttention, within } from '@medalist/models';
import { type ClassifyNetwork, createClassifier, pool, readsOf } from '@medalist/tasks';
import { z } from 'zod';

export const dualSettings = z.strictObject({
  promptLossWeight: z.number().nonnegative().default(0.5),
  mixedLossWeight: z.number().nonnegative().default(0.5),
  /** Which head's probabilities are validated and submitted. */
  predictWith: z.enum(['mixed', 'prompt']).default('mixed'),
});

export type DualSettings = z.infer<typeof dualSettings>;

/**
 * One encoder for the prompt and one for the answer, under two heads.
 *
 * The prompt head reads the prompt's vector and its word count, the first feature. The mixed head reads every feature
 * and the prompt's vector after it has attended to the answer's tokens.
 */
export function dualNetwork({ promptLossWeight, mixedLossWeight, predictWith }: DualSettings): ClassifyNetwork {
  return {
    reads: (pooling) => [readsOf(pooling), 'tokens'],
    createHead(scope, options) {
      const crossAttention = createAttention(within(scope, 'crossAttention'), options.config);
      const promptHead = createClassifier(within(scope, 'prompt'), { ...options, featureCount: 1 });
      const mixedHead = createClassifier(within(scope, 'mixed'), options);
      return ({ encoded, features, masks }) => {
        const prompt = pool(at(encoded, 0), options.pooling);
        const mixed = attendFromRows(crossAttention, prompt, { ...at(encoded, 1), masks });
        const heads = {
          prompt: { logits: promptHead(prompt, features.slice(0, 1), masks), weight: promptLossWeight },
          mixed: { logits: mixedHead(mixed, features, masks), weight: mixedLossWeight },
        };
        return { logits: heads[predictWith].logits, trained: Object.values(heads), vectors: { rows: mixed } };
      };
    },
  };
}
