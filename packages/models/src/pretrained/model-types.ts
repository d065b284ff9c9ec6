// Transformers' config.json for each model_type, read into our fields.
import { z } from 'zod';

export const count = z.int().positive();
export const dropout = z.number().min(0).lt(1);
export const activation = z.enum(['gelu', 'gelu-tanh', 'relu']);

export const BERT_DEFAULTS = { typeCount: 2, normEpsilon: 1e-12, dropout: 0.1 };
export const NEZHA_MAX_DISTANCE = 64;

/** The first name of each is the one that we write. */
export const ACTIVATIONS = new Map<string, z.infer<typeof activation>>([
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
  type_vocab_size: count.default(BERT_DEFAULTS.typeCount),
  layer_norm_eps: z.number().default(BERT_DEFAULTS.normEpsilon),
  hidden_act: z.string().default('gelu'),
  hidden_dropout_prob: dropout.default(BERT_DEFAULTS.dropout),
  attention_probs_dropout_prob: dropout.default(BERT_DEFAULTS.dropout),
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

const nezha = bertFields.extend({ max_relative_position: count.default(NEZHA_MAX_DISTANCE) }).transform((fields) => ({
  family: 'nezha',
  ...fromBert(fields),
  positions: { kind: 'clipped', maxDistance: fields.max_relative_position },
}));

const distilbert = z
  .object({
    vocab_size: count,
    dim: count,
    hidden_dim: count,
    n_layers: count,
    n_heads: count,
    max_position_embeddings: count,
    activation: z.string().default('gelu'),
    dropout: dropout.default(BERT_DEFAULTS.dropout),
    attention_dropout: dropout.default(BERT_DEFAULTS.dropout),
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
    normEpsilon: BERT_DEFAULTS.normEpsilon,
    activation: fields.activation,
    hiddenDropout: fields.dropout,
    attentionDropout: fields.attention_dropout,
  }));

export const MODEL_TYPES = new Map<string, z.ZodType<{ activation: string }>>([
  ['bert', bert],
  ['distilbert', distilbert],
  ['roberta', roberta],
  ['xlm-roberta', roberta],
  ['nezha', nezha],
]);
