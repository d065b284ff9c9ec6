// The only place that knows Transformers' names for an encoder's weights.
import type { EncoderConfig } from './config.ts';

/** One of our weights, and the tensors of a Transformers checkpoint that it is stacked from, along the first axis. */
export interface WeightPlan {
  name: string;
  /** Each part's possible names, without the model's prefix. Today's spelling comes first. */
  parts: string[][];
  partShape: number[];
}

const BERT_MODULES = {
  layers: 'encoder.layer',
  qkv: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
  attentionOutput: 'attention.output.dense',
  attentionNorm: 'attention.output.LayerNorm',
  feedForwardInput: 'intermediate.dense',
  feedForwardOutput: 'output.dense',
  feedForwardNorm: 'output.LayerNorm',
};

const DISTILBERT_MODULES: typeof BERT_MODULES = {
  layers: 'transformer.layer',
  qkv: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
  attentionOutput: 'attention.out_lin',
  attentionNorm: 'sa_layer_norm',
  feedForwardInput: 'ffn.lin1',
  feedForwardOutput: 'ffn.lin2',
  feedForwardNorm: 'output_layer_norm',
};

function dense(name: string, modules: string[], [outputs, inputs]: [number, number]): WeightPlan[] {
  return [
    { name: `${name}.weight`, parts: modules.map((module) => [`${module}.weight`]), partShape: [outputs, inputs] },
    { name: `${name}.bias`, parts: modules.map((module) => [`${module}.bias`]), partShape: [outputs] },
  ];
}

/** Checkpoints converted from TensorFlow call a norm's weights gamma and beta. */
function norm(name: string, module: string, width: number): WeightPlan[] {
  return [
    { name: `${name}.scale`, parts: [[`${module}.weight`, `${module}.gamma`]], partShape: [width] },
    { name: `${name}.bias`, parts: [[`${module}.bias`, `${module}.beta`]], partShape: [width] },
  ];
}

function planEmbeddings({ vocabSize, maxTokens, positionOffset, typeCount, hiddenWidth }: EncoderConfig): WeightPlan[] {
  const table = (name: string, module: string, rows: number) => ({
    name: `embeddings.${name}`,
    parts: [[`embeddings.${module}.weight`]],
    partShape: [rows, hiddenWidth],
  });
  return [
    table('words', 'word_embeddings', vocabSize),
    table('positions', 'position_embeddings', positionOffset + maxTokens),
    ...(typeCount > 0 ? [table('types', 'token_type_embeddings', typeCount)] : []),
    ...norm('embeddings.norm', 'embeddings.LayerNorm', hiddenWidth),
  ];
}

function planLayer(
  { family, hiddenWidth: width, feedForwardWidth: inner }: EncoderConfig,
  index: number,
): WeightPlan[] {
  const modules = family === 'distilbert' ? DISTILBERT_MODULES : BERT_MODULES;
  const theirs = (module: string) => `${modules.layers}.${index}.${module}`;
  const ours = `layers.${index}`;
  return [
    ...dense(`${ours}.attention.qkv`, modules.qkv.map(theirs), [width, width]),
    ...dense(`${ours}.attention.output`, [theirs(modules.attentionOutput)], [width, width]),
    ...norm(`${ours}.attention.norm`, theirs(modules.attentionNorm), width),
    ...dense(`${ours}.feedForward.input`, [theirs(modules.feedForwardInput)], [inner, width]),
    ...dense(`${ours}.feedForward.output`, [theirs(modules.feedForwardOutput)], [width, inner]),
    ...norm(`${ours}.feedForward.norm`, theirs(modules.feedForwardNorm), width),
  ];
}

/** Every weight that the encoder needs. */
export function planEncoder(config: EncoderConfig): WeightPlan[] {
  const layers = Array.from({ length: config.layerCount }, (_, index) => planLayer(config, index));
  return [...planEmbeddings(config), ...layers.flat()];
}

/** The dense layer over the first token, which only some checkpoints have. */
export function planPooler({ hiddenWidth }: EncoderConfig): WeightPlan[] {
  return dense('pooler', ['pooler.dense'], [hiddenWidth, hiddenWidth]);
}

/** Whether a name without its prefix is a weight of the encoder proper, and not a head's or a saved list of ids. */
export function isEncoderWeight(name: string): boolean {
  return /^(embeddings|encoder|transformer)\./.test(name) && !/^embeddings\.(position|token_type)_ids$/.test(name);
}
