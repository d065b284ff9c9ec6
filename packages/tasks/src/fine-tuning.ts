// From a pretrained encoder to a model that learns, and back to weights that can be stored.
import { noDropout } from '@medalist/engine';
import {
  encode,
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  initialValues,
  type TensorSource,
  type Weight,
  type WeightSpec,
} from '@medalist/models';
import { isWordTable, type Sequences, UsedVocabulary, wholeVocabulary } from '@medalist/train';
import type { FineTuningSettings } from './fine-tuning-settings.ts';

/** Fits the settings to the pretrained encoder, so that one preset serves models of any depth. */
export function fitToEncoder<Settings extends FineTuningSettings>(pretrained: EncoderConfig, asked: Settings) {
  const { encoderLayers, dropout } = asked;
  const layerCount = Math.min(encoderLayers ?? Infinity, pretrained.layerCount);
  const frozenLayers = Math.min(asked.frozenLayers, layerCount - 1);
  const rates = dropout !== null && { hiddenDropout: dropout, attentionDropout: dropout };
  const used = `Using ${layerCount} of the encoder's ${pretrained.layerCount} layers (encoderLayers)`;
  const isPartial = encoderLayers !== null || asked.frozenLayers > 0;
  return {
    config: { ...pretrained, layerCount, ...rates },
    settings: { ...asked, frozenLayers },
    note: isPartial ? `${used}, ${frozenLayers} of them frozen (frozenLayers).` : undefined,
  };
}

export type Vocabulary = ReturnType<typeof wholeVocabulary>;

export function vocabularyFor(
  inputs: readonly Sequences[],
  config: EncoderConfig,
  { optimiser }: FineTuningSettings,
): Vocabulary {
  // LAMB's step depends on the norm of the whole table.
  return optimiser === 'lamb' ? wholeVocabulary(inputs, config) : new UsedVocabulary(inputs, config);
}

/** `read` gives a fresh copy of the values that a weight starts from, or undefined for one that starts at random. */
export function startFrom(vocabulary: Vocabulary, read: (name: string) => Float32Array | undefined) {
  function wholeTable(name: string): Float32Array {
    const values = read(name);
    if (values) return values;
    throw new Error(`There is no table ${name} to start from.`);
  }
  return {
    valuesOf: (seed: number) => (spec: WeightSpec) =>
      isWordTable(spec) ? vocabulary.shrink(wholeTable(spec.name)) : (read(spec.name) ?? initialValues(spec, seed)),
    /** `config` has the whole vocabulary. */
    toStore:
      ({ vocabSize, hiddenWidth }: EncoderConfig) =>
      ({ name, shape, variable }: Weight): TensorSource =>
        isWordTable({ name })
          ? {
              name,
              shape: [vocabSize, hiddenWidth],
              read: () => vocabulary.expandInto(wholeTable(name), variable.save()),
            }
          : { name, shape, read: () => variable.save() },
  };
}

export const learningWeights = (weights: readonly Weight[], frozenLayers: number) =>
  weights.filter(({ level = Infinity }) => frozenLayers === 0 || level > frozenLayers);

/** Runs the frozen layers, without dropout, unless the input is already past them. */
export function throughFrozen(encoder: Encoder, input: EncoderInput, frozenLayers: number): EncoderInput {
  if (frozenLayers === 0) return input;
  const states = encode(encoder, input, { masks: noDropout, reads: 'tokens', layerCount: frozenLayers });
  return { layout: input.layout, states, layersDone: frozenLayers };
}
