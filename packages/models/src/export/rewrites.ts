// Weights under which Transformers' standard classes compute what they have no module for. Each is exact in float32.
import type { EncoderConfig } from '../pretrained/config.ts';
import { encoderShapes } from '../pretrained/names.ts';
import { elementCount } from '../checkpoint/tensors.ts';
import type { EncoderSource } from '../pretrained/write.ts';

export type Source = Omit<EncoderSource, 'names'>;

/** A norm is linear for a deviation of this share of the root of its epsilon, and so is tanh for such values. */
export const SMALL = 2 ** -14;
/** Less than the last bit of a float32. */
const NEGLIGIBLE = 2 ** -26;

export const times = (values: Float32Array, factor: number) => values.map((value) => value * factor);

/** [blocks * width, width]: zeros, but for `value` on the diagonal of the last block. */
export function diagonal(width: number, value: number, blocks = 1): Float32Array {
  const values = new Float32Array(blocks * width * width);
  for (let index = 0; index < width; index++) values[((blocks - 1) * width + index) * width + index] = value;
  return values;
}

export function replacing({ read }: Source, weights: Record<string, () => Float32Array>): Source['read'] {
  return (name) => weights[name]?.() ?? read(name);
}

/** DistilBERT is BERT without token types, and only BERT's classifier has our tanh. */
export function asBert(source: Source): Source {
  const config: EncoderConfig = { ...source.config, family: 'bert', typeCount: 2 };
  return { config, read: replacing(source, { 'embeddings.types': () => new Float32Array(2 * config.hiddenWidth) }) };
}

/**
 * A post-norm encoder with one more layer, which gives every token the mean of its row's states.
 *
 * Without queries and keys, attention takes the mean. The layer before hands over its states without its norm's scale
 * and bias, so that they are centred already, and so small that the residual is lost in rounding. The mean is still
 * small enough to pass both norms linearly, and the second one applies that scale and bias.
 */
export function withMeanLayer(source: Source): Source {
  const { hiddenWidth: width, layerCount, normEpsilon } = source.config;
  const config = { ...source.config, layerCount: layerCount + 1 };
  const [last, added] = [`layers.${layerCount - 1}.feedForward.norm`, `layers.${layerCount}`];
  const root = Math.sqrt(normEpsilon);
  const residual = root * SMALL * NEGLIGIBLE;
  const constant = (value: number) => () => new Float32Array(width).fill(value);
  const zeros = [...encoderShapes(config)]
    .filter(([name]) => name.startsWith(`${added}.`))
    .map(([name, shape]) => [name, () => new Float32Array(elementCount(shape))] as const);
  const read = replacing(source, {
    ...Object.fromEntries(zeros),
    [`${last}.scale`]: constant(residual),
    [`${last}.bias`]: constant(0),
    // The values are large enough to drown the vectors that NEZHA adds to them.
    [`${added}.attention.qkv.weight`]: () => diagonal(width, 1 / (residual * NEGLIGIBLE), 3),
    [`${added}.attention.output.weight`]: () => diagonal(width, residual),
    [`${added}.attention.norm.scale`]: constant(root),
    [`${added}.feedForward.norm.scale`]: () => times(source.read(`${last}.scale`), 1 / SMALL),
    [`${added}.feedForward.norm.bias`]: () => source.read(`${last}.bias`),
  });
  return { config, read };
}
