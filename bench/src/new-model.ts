// Models with random weights, for texts that no published vocabulary fits and for shapes that need no download.
import { type EncoderConfig, newEncoderConfig, randomEncoderWeights, writeEncoderFolder } from '@medalist/models';
import { buildVocabulary, writeVocabulary } from '@medalist/tokenize';

/** By a workload's model name, from the size of the texts' own vocabulary. */
export const NEW_MODELS: Record<string, (vocabSize: number) => EncoderConfig> = {
  // Transformers has no NEZHA to compare with.
  'small BERT': (vocabSize) =>
    newEncoderConfig({
      family: 'bert',
      vocabSize,
      hiddenWidth: 256,
      layerCount: 3,
      headCount: 4,
      feedForwardWidth: 1024,
      maxTokens: 132,
    }),
  'DeBERTa-v3-xsmall': () => ({
    ...{
      family: 'deberta',
      vocabSize: 128_100,
      hiddenWidth: 384,
      layerCount: 12,
      headCount: 6,
      feedForwardWidth: 1536,
    },
    ...{ maxTokens: 1280, positionOffset: 0, typeCount: 0, normEpsilon: 1e-7, activation: 'gelu' },
    ...{
      hiddenDropout: 0.1,
      attentionDropout: 0.1,
      positions: { kind: 'bucketed', bucketCount: 256, maxDistance: 512 },
    },
  }),
};

export async function writeNewModel(
  folder: string,
  texts: readonly string[],
  configOf: (vocabSize: number) => EncoderConfig,
): Promise<string> {
  const vocabulary = await buildVocabulary(texts, { minCount: 1 });
  await writeVocabulary(folder, vocabulary);
  const config = configOf(vocabulary.tokens.length);
  await writeEncoderFolder(folder, { config, read: randomEncoderWeights(config, 0) });
  return folder;
}
