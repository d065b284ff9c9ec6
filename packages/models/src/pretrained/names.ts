// The only place that knows Transformers' names for an encoder's weights.
import { at } from '@medalist/core';
import type { EncoderConfig } from './config.ts';

/** One of our weights, and the tensors of a Transformers checkpoint that it is stacked from, along the first axis. */
export interface WeightPlan {
  name: string;
  /** Each part's possible names, without the model's prefix. Today's spelling comes first. */
  parts: string[][];
  partShape: number[];
}

const BERT = {
  /** A model saved with a head keeps its encoder under one of these. We write the first. */
  prefixes: ['bert.'],
  layers: 'encoder.layer',
  qkv: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
  attentionOutput: 'attention.output.dense',
  attentionNorm: 'attention.output.LayerNorm',
  feedForwardInput: 'intermediate.dense',
  feedForwardOutput: 'output.dense',
  feedForwardNorm: 'output.LayerNorm',
  pooler: ['pooler.dense'],
  maskedLm: {
    transform: 'cls.predictions.transform.dense',
    norm: 'cls.predictions.transform.LayerNorm',
    bias: 'cls.predictions.bias',
  },
  nextSentence: ['cls.seq_relationship'],
};

const MODULES: Record<EncoderConfig['family'], typeof BERT> = {
  bert: BERT,
  nezha: { ...BERT, prefixes: ['nezha.', 'bert.'] },
  roberta: {
    ...BERT,
    prefixes: ['roberta.'],
    maskedLm: { transform: 'lm_head.dense', norm: 'lm_head.layer_norm', bias: 'lm_head.bias' },
    nextSentence: [],
  },
  distilbert: {
    prefixes: ['distilbert.'],
    layers: 'transformer.layer',
    qkv: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
    attentionOutput: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    feedForwardInput: 'ffn.lin1',
    feedForwardOutput: 'ffn.lin2',
    feedForwardNorm: 'output_layer_norm',
    pooler: [],
    maskedLm: { transform: 'vocab_transform', norm: 'vocab_layer_norm', bias: 'vocab_projector.bias' },
    nextSentence: [],
  },
};

export const prefixesOf = ({ family }: EncoderConfig): string[] => MODULES[family].prefixes;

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

function planEmbeddings(config: EncoderConfig): WeightPlan[] {
  const { vocabSize, maxTokens, positionOffset, typeCount, hiddenWidth } = config;
  const table = (name: string, module: string, rows: number) => ({
    name: `embeddings.${name}`,
    parts: [[`embeddings.${module}.weight`]],
    partShape: [rows, hiddenWidth],
  });
  return [
    table('words', 'word_embeddings', vocabSize),
    ...(config.positions ? [] : [table('positions', 'position_embeddings', positionOffset + maxTokens)]),
    ...(typeCount > 0 ? [table('types', 'token_type_embeddings', typeCount)] : []),
    ...norm('embeddings.norm', 'embeddings.LayerNorm', hiddenWidth),
  ];
}

function planLayer(
  { family, hiddenWidth: width, feedForwardWidth: inner }: EncoderConfig,
  index: number,
): WeightPlan[] {
  const modules = MODULES[family];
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
export function planPooler({ family, hiddenWidth }: EncoderConfig): WeightPlan[] {
  return MODULES[family].pooler.flatMap((module) => dense('pooler', [module], [hiddenWidth, hiddenWidth]));
}

/** The heads of pre-training, whose names take no prefix. The masked-LM's decoder is the word table. */
export function planHeads({ family, hiddenWidth: width, vocabSize }: EncoderConfig) {
  const { maskedLm, nextSentence } = MODULES[family];
  return {
    maskedLm: [
      ...dense('maskedLm.transform', [maskedLm.transform], [width, width]),
      ...norm('maskedLm.norm', maskedLm.norm, width),
      { name: 'maskedLm.bias', parts: [[maskedLm.bias]], partShape: [vocabSize] },
    ],
    nextSentence: nextSentence.flatMap((module) => dense('nextSentence', [module], [2, width])),
  };
}

/** The shape of each weight that the encoder needs. */
export function encoderShapes(config: EncoderConfig): Map<string, number[]> {
  return new Map(
    planEncoder(config).map(({ name, parts, partShape }) => [name, partShape.with(0, at(partShape, 0) * parts.length)]),
  );
}

/** What checkpoints store within the encoder that it never reads. */
const UNUSED: Partial<Record<EncoderConfig['family'], RegExp>> = {
  nezha: /\.(positions_encoding|relative_positions_embeddings)$/,
};

/** Whether a name without its prefix is a weight of the encoder proper, and not a head's or a saved list of ids. */
export function isEncoderWeight(name: string, { family }: EncoderConfig): boolean {
  if (/^embeddings\.(position|token_type)_ids$/.test(name) || UNUSED[family]?.test(name)) return false;
  return /^(embeddings|encoder|transformer)\./.test(name);
}
