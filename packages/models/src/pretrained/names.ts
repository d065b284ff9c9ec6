// The only place that knows Transformers' names for an encoder's weights.
import { at } from '@medalist/core';
import type { EncoderConfig } from './config.ts';

/** One of our weights, and the tensors of a Transformers checkpoint that it is stacked from, along the first axis. */
export interface WeightPlan {
  name: string;
  /** Each part's possible names, without the model's prefix. Today's spelling comes first. */
  parts: string[][];
  partShape: number[];
  /** Whether a head is complete without it. */
  isOptional?: boolean;
}

const BERT = {
  /** A model saved with a head keeps its encoder under one of these. We write the first. */
  prefixes: ['bert.'],
  words: 'word_embeddings',
  embeddingNorm: 'LayerNorm',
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
    ...BERT,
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
  deberta: {
    ...BERT,
    prefixes: ['deberta.'],
    qkv: ['attention.self.query_proj', 'attention.self.key_proj', 'attention.self.value_proj'],
    pooler: [],
    nextSentence: [],
  },
  modernbert: {
    prefixes: ['model.'],
    words: 'tok_embeddings',
    embeddingNorm: 'norm',
    layers: 'layers',
    qkv: ['attn.Wqkv'],
    attentionOutput: 'attn.Wo',
    attentionNorm: 'attn_norm',
    feedForwardInput: 'mlp.Wi',
    feedForwardOutput: 'mlp.Wo',
    feedForwardNorm: 'mlp_norm',
    pooler: [],
    maskedLm: { transform: 'head.dense', norm: 'head.norm', bias: 'decoder.bias' },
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
  const modules = MODULES[config.family];
  const table = (name: string, module: string, rows: number) => ({
    name: `embeddings.${name}`,
    parts: [[`embeddings.${module}.weight`]],
    partShape: [rows, hiddenWidth],
  });
  return [
    table('words', modules.words, vocabSize),
    ...(config.positions ? [] : [table('positions', 'position_embeddings', positionOffset + maxTokens)]),
    ...(typeCount > 0 ? [table('types', 'token_type_embeddings', typeCount)] : []),
    ...norm('embeddings.norm', `embeddings.${modules.embeddingNorm}`, hiddenWidth),
  ];
}

function planLayer(
  { family, hiddenWidth: width, feedForwardWidth: inner }: EncoderConfig,
  index: number,
): WeightPlan[] {
  const modules = MODULES[family];
  const theirs = (module: string) => `${modules.layers}.${index}.${module}`;
  const ours = `layers.${index}`;
  const inputs = family === 'modernbert' ? 2 * inner : inner;
  return [
    ...dense(`${ours}.attention.qkv`, modules.qkv.map(theirs), [(3 * width) / modules.qkv.length, width]),
    ...dense(`${ours}.attention.output`, [theirs(modules.attentionOutput)], [width, width]),
    ...norm(`${ours}.attention.norm`, theirs(modules.attentionNorm), width),
    ...dense(`${ours}.feedForward.input`, [theirs(modules.feedForwardInput)], [inputs, width]),
    ...dense(`${ours}.feedForward.output`, [theirs(modules.feedForwardOutput)], [width, inner]),
    ...norm(`${ours}.feedForward.norm`, theirs(modules.feedForwardNorm), width),
  ];
}

/** Every weight that the encoder needs. */
export function planEncoder(config: EncoderConfig): WeightPlan[] {
  const layers = Array.from({ length: config.layerCount }, (_, index) => planLayer(config, index));
  const { family, positions, hiddenWidth } = config;
  const plans = [...planEmbeddings(config), ...layers.flat()];
  if (positions?.kind === 'bucketed') {
    const partShape = [2 * positions.bucketCount, hiddenWidth];
    plans.push({ name: 'buckets.table', parts: [['encoder.rel_embeddings.weight']], partShape });
    plans.push(...norm('buckets.norm', 'encoder.LayerNorm', hiddenWidth));
  }
  if (family !== 'modernbert') return plans;
  plans.push(...norm('finalNorm', 'final_norm', hiddenWidth));
  return plans.filter(({ name }) => !name.endsWith('.bias') && name !== 'layers.0.attention.norm.scale');
}

/** The dense layer over the first token, which only some checkpoints have. */
export function planPooler({ family, hiddenWidth }: EncoderConfig): WeightPlan[] {
  return MODULES[family].pooler.flatMap((module) => dense('pooler', [module], [hiddenWidth, hiddenWidth]));
}

/** The heads that a checkpoint may bring, whose names take no prefix. The masked-LM's decoder is the word table. */
export function planHeads({ family, hiddenWidth: width, vocabSize }: EncoderConfig) {
  const { maskedLm, nextSentence } = MODULES[family];
  const plans: WeightPlan[] = [
    ...dense('maskedLm.transform', [maskedLm.transform], [width, width]),
    ...norm('maskedLm.norm', maskedLm.norm, width),
    { name: 'maskedLm.bias', parts: [[maskedLm.bias]], partShape: [vocabSize] },
  ];
  const asModernBert = (plan: WeightPlan) =>
    plan.name === 'maskedLm.norm.bias' ? [] : { ...plan, isOptional: plan.name === 'maskedLm.transform.bias' };
  return {
    maskedLm: family === 'modernbert' ? plans.flatMap(asModernBert) : plans,
    nextSentence: nextSentence.flatMap((module) => dense('nextSentence', [module], [2, width])),
    span: dense('span', ['qa_outputs'], [2, width]),
  };
}

export type HeadKind = 'SequenceClassification' | 'TokenClassification' | 'QuestionAnswering';

/** The modules of a fine-tuned model's head: the last linear layer, and the dense one before it if there is one. */
export function headModules({ family }: EncoderConfig, kind: HeadKind): { output: string; dense?: string } {
  if (family === 'modernbert') return { output: 'classifier', dense: MODULES.modernbert.maskedLm.transform };
  if (kind !== 'SequenceClassification') return { output: kind === 'QuestionAnswering' ? 'qa_outputs' : 'classifier' };
  if (family === 'roberta') return { output: 'classifier.out_proj', dense: 'classifier.dense' };
  return { output: 'classifier', dense: `${family === 'deberta' ? '' : at(MODULES[family].prefixes, 0)}pooler.dense` };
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
  deberta: /^embeddings\.(position_embeddings\.|word_embeddings\._weight$)/,
};

/** Whether a name without its prefix is a weight of the encoder proper, and not a head's or a saved list of ids. */
export function isEncoderWeight(name: string, { family }: EncoderConfig): boolean {
  if (/^embeddings\.(position|token_type)_ids$/.test(name) || UNUSED[family]?.test(name)) return false;
  return /^(embeddings|encoder|transformer|layers|final_norm)\./.test(name);
}
