import { encoderShapes, initialValues, newEncoderConfig, writeEncoderFolder } from '@medalist/models';
import { buildVocabulary, writeVocabulary } from '@medalist/tokenize';

/** A workload's model where the texts are anonymised. */
export const NEW_MODEL = 'new';

/** Writes a small BERT with random weights and the texts' own vocabulary. Transformers has no NEZHA to compare with. */
export async function writeNewModel(folder: string, texts: readonly string[], maxTokens: number): Promise<string> {
  const vocabulary = await buildVocabulary(texts, { minCount: 1 });
  await writeVocabulary(folder, vocabulary);
  const sizes = { hiddenWidth: 256, layerCount: 3, headCount: 4, feedForwardWidth: 1024, maxTokens };
  const config = newEncoderConfig({ family: 'bert', vocabSize: vocabulary.tokens.length, ...sizes });
  const shapes = encoderShapes(config);
  const read = (name: string) =>
    initialValues({ name, shape: shapes.get(name) ?? [], kind: name.endsWith('.scale') ? 'scale' : 'matrix' }, 0);
  await writeEncoderFolder(folder, { config, read });
  return folder;
}
