// The way back: our config and weights as a folder that Transformers loads.
import { join } from 'node:path';
import { at, writeWhole } from '@medalist/core';
import { type TensorSource, writeSafetensors } from '../checkpoint/safetensors.ts';
import { CONFIG_FILE, type EncoderConfig } from './config.ts';
import { ACTIVATIONS } from './model-types.ts';
import { planEncoder, planHeads, planPooler, prefixesOf, type WeightPlan } from './names.ts';

export interface EncoderSource {
  config: EncoderConfig;
  /** Called once for each weight, by our name for it. */
  read: (name: string) => Float32Array;
  /** Which of `pooler.*`, `maskedLm.*` and `nextSentence.*` to write too, where the family has a place for them. */
  names?: readonly string[];
}

function configFields(config: EncoderConfig): Record<string, unknown> {
  const { family, positionOffset, positions } = config;
  const activation = [...ACTIVATIONS].find(([, ours]) => ours === config.activation)?.[0];
  const shared = {
    model_type: family,
    vocab_size: config.vocabSize,
    max_position_embeddings: positionOffset + config.maxTokens,
  };
  if (family === 'distilbert') {
    return {
      ...shared,
      dim: config.hiddenWidth,
      hidden_dim: config.feedForwardWidth,
      n_layers: config.layerCount,
      n_heads: config.headCount,
      activation,
      dropout: config.hiddenDropout,
      attention_dropout: config.attentionDropout,
    };
  }
  return {
    ...shared,
    hidden_size: config.hiddenWidth,
    intermediate_size: config.feedForwardWidth,
    num_hidden_layers: config.layerCount,
    num_attention_heads: config.headCount,
    type_vocab_size: config.typeCount,
    layer_norm_eps: config.normEpsilon,
    hidden_act: activation,
    hidden_dropout_prob: config.hiddenDropout,
    attention_probs_dropout_prob: config.attentionDropout,
    ...(family === 'roberta' && { pad_token_id: positionOffset - 1 }),
    ...(positions && { max_relative_position: positions.maxDistance }),
  };
}

/** Writes Transformers' config.json. */
export async function writeEncoderConfig(folder: string, config: EncoderConfig): Promise<void> {
  await writeWhole(join(folder, CONFIG_FILE), `${JSON.stringify(configFields(config), undefined, 2)}\n`);
}

/** The parts of one weight, which are written in order: it is read for the first and let go after the last. */
function unstack({ name, parts, partShape }: WeightPlan, prefix: string, read: EncoderSource['read']): TensorSource[] {
  let whole: Float32Array | undefined;
  return parts.map((spellings, index) => ({
    name: prefix + at(spellings, 0),
    shape: partShape,
    read() {
      const values = whole ?? read(name);
      whole = index < parts.length - 1 ? values : undefined;
      const size = values.length / parts.length;
      return values.subarray(index * size, (index + 1) * size);
    },
  }));
}

/** Writes model.safetensors and then config.json, under Transformers' names. */
export async function writeEncoderFolder(folder: string, { config, read, names = [] }: EncoderSource): Promise<void> {
  const encoder = planEncoder(config);
  const stray = names.find(
    (name) => !/^(pooler|maskedLm|nextSentence)\./.test(name) && !encoder.some((plan) => plan.name === name),
  );
  if (stray) throw new Error(`An encoder's folder has no place for a weight named ${stray}.`);
  const ifNamed = (plans: WeightPlan[]) => (plans.some(({ name }) => names.includes(name)) ? plans : []);
  const prefix = at(prefixesOf(config), 0);
  const heads = Object.values(planHeads(config)).flatMap(ifNamed);
  const tensors = [
    ...[...encoder, ...ifNamed(planPooler(config))].flatMap((plan) => unstack(plan, prefix, read)),
    ...heads.flatMap((plan) => unstack(plan, '', read)),
  ];
  await writeSafetensors(join(folder, 'model.safetensors'), { tensors, metadata: { format: 'pt' } });
  await writeEncoderConfig(folder, config);
}
