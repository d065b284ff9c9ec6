import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { checked, readJson } from '../checkpoint/json.ts';

export const CONFIG_FILE = 'config.json';

const count = z.int().positive();
const dropout = z.number().min(0).lt(1);

/** An encoder's architecture, in the form that our own files store. */
export const encoderConfig = z
  .strictObject({
    family: z.enum(['bert', 'distilbert', 'roberta']),
    vocabSize: count,
    hiddenWidth: count,
    feedForwardWidth: count,
    layerCount: count,
    headCount: count,
    /** The longest sequence. The position table has `positionOffset + maxTokens` rows. */
    maxTokens: count,
    /** The row of the position table that the first token uses. */
    positionOffset: z.int().nonnegative(),
    /** Rows of the token type table; 0 where there is none. */
    typeCount: z.int().nonnegative(),
    normEpsilon: z.number().positive(),
    activation: z.enum(['gelu', 'gelu-tanh', 'relu']),
    hiddenDropout: dropout,
    attentionDropout: dropout,
  })
  .refine(({ hiddenWidth, headCount }) => hiddenWidth % headCount === 0, {
    error: 'the hidden width is not a multiple of the number of heads',
  });

export type EncoderConfig = z.infer<typeof encoderConfig>;

const ACTIVATIONS = new Map<string, EncoderConfig['activation']>([
  ['gelu', 'gelu'],
  ['gelu_python', 'gelu'],
  ['gelu_new', 'gelu-tanh'],
  ['gelu_fast', 'gelu-tanh'],
  ['gelu_pytorch_tanh', 'gelu-tanh'],
  ['relu', 'relu'],
]);

// Defaults are Transformers' own. Sizes have none, so that the config of some other kind of model cannot pass.
const bertFields = z.object({
  vocab_size: count,
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  max_position_embeddings: count,
  type_vocab_size: count.default(2),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.string().default('gelu'),
  hidden_dropout_prob: dropout.default(0.1),
  attention_probs_dropout_prob: dropout.default(0.1),
});

function fromBert(fields: z.infer<typeof bertFields>, positionOffset = 0) {
  return {
    vocabSize: fields.vocab_size,
    hiddenWidth: fields.hidden_size,
    feedForwardWidth: fields.intermediate_size,
    layerCount: fields.num_hidden_layers,
    headCount: fields.num_attention_heads,
    maxTokens: fields.max_position_embeddings - positionOffset,
    positionOffset,
    typeCount: fields.type_vocab_size,
    normEpsilon: fields.layer_norm_eps,
    activation: fields.hidden_act,
    hiddenDropout: fields.hidden_dropout_prob,
    attentionDropout: fields.attention_probs_dropout_prob,
  };
}

const bert = bertFields.transform((fields) => ({ family: 'bert', ...fromBert(fields) }));

// RoBERTa numbers positions from the padding id + 1, so its table of 514 holds 512 tokens.
const roberta = bertFields
  .extend({ pad_token_id: z.int().nonnegative().default(1) })
  .transform((fields) => ({ family: 'roberta', ...fromBert(fields, fields.pad_token_id + 1) }));

const distilbert = z
  .object({
    vocab_size: count,
    dim: count,
    hidden_dim: count,
    n_layers: count,
    n_heads: count,
    max_position_embeddings: count,
    activation: z.string().default('gelu'),
    dropout: dropout.default(0.1),
    attention_dropout: dropout.default(0.1),
  })
  .transform((fields) => ({
    family: 'distilbert',
    vocabSize: fields.vocab_size,
    hiddenWidth: fields.dim,
    feedForwardWidth: fields.hidden_dim,
    layerCount: fields.n_layers,
    headCount: fields.n_heads,
    maxTokens: fields.max_position_embeddings,
    positionOffset: 0,
    typeCount: 0,
    normEpsilon: 1e-12,
    activation: fields.activation,
    hiddenDropout: fields.dropout,
    attentionDropout: fields.attention_dropout,
  }));

const MODEL_TYPES = new Map<string, z.ZodType<{ activation: string }>>([
  ['bert', bert],
  ['distilbert', distilbert],
  ['roberta', roberta],
  ['xlm-roberta', roberta],
]);

/** The fields that say what kind of model it is. */
const identity = z.looseObject({
  model_type: z.string().nullish(),
  architectures: z.array(z.string()).nullish(),
  position_embedding_type: z.string().nullish(),
  is_decoder: z.boolean().nullish(),
  add_cross_attention: z.boolean().nullish(),
  use_relative_position: z.boolean().nullish(),
});

/** Why a config describes something that the encoder would run and get wrong, if it does. */
function objectionTo(fields: z.infer<typeof identity>): string | undefined {
  const architectures = fields.architectures ?? [];
  // Many NEZHA checkpoints call themselves "bert", and nearly all of their weights would fit.
  const hasRelativePositions = fields.use_relative_position ?? 'max_relative_position' in fields;
  if (hasRelativePositions || architectures.some((name) => /nezha/i.test(name))) {
    return 'describes a model with relative positions, such as NEZHA';
  }
  if (!fields.model_type && !architectures.every((name) => /^(Tiny)?Bert[A-Z]/.test(name))) {
    return `has no model_type, and its architecture is ${architectures.join(', ')}`;
  }
  const positions = fields.position_embedding_type ?? 'absolute';
  if (positions !== 'absolute') return `has position_embedding_type "${positions}", not "absolute"`;
  if (fields.is_decoder || fields.add_cross_attention) return 'describes a decoder';
  return undefined;
}

/** The path of a model folder's config.json, which must exist. */
export function requireConfig(folder: string): string {
  const path = join(folder, CONFIG_FILE);
  if (existsSync(path)) return path;
  throw new MedalistError('model', `${folder} has no ${CONFIG_FILE}. Name the folder that save_pretrained wrote.`);
}

/** Reads Transformers' config.json. Any architecture that the encoder does not compute exactly is an error. */
export function readEncoderConfig(folder: string): EncoderConfig {
  const path = requireConfig(folder);
  const unsupported = (cause: string) =>
    new MedalistError('model', `${path} ${cause}. Choose a BERT, DistilBERT, RoBERTa or XLM-R encoder.`);
  const fields = readJson(path, identity);
  // Configs older than model_type were all written by BERT's code.
  const modelType = fields.model_type ?? 'bert';
  const schema = MODEL_TYPES.get(modelType);
  if (!schema) throw unsupported(`has model_type "${modelType}", which is not supported`);
  const objection = objectionTo(fields);
  if (objection) throw unsupported(objection);
  const draft = checked(fields, schema, path);
  const activation = ACTIVATIONS.get(draft.activation);
  if (!activation) {
    throw unsupported(`has the activation "${draft.activation}", not one of ${[...ACTIVATIONS.keys()].join(', ')}`);
  }
  return checked({ ...draft, activation }, encoderConfig, path);
}
