// Transformers' config.json for each model_type, read into our fields.
import { z } from 'zod';

/** Far above any real encoder, so that a hostile config is refused before anything is planned for it. */
export const count = z
  .int()
  .positive()
  .max(2 ** 24);
const layerCount = count.max(1000);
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
  num_hidden_layers: layerCount,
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

/** No weight depends on the length, so this limit is only one that no device reaches. */
const DEBERTA_MAX_TOKENS = 2 ** 16;

const scoreTerms = z.union([z.string().transform((terms) => terms.split('|')), z.array(z.string())]).refine(
  (terms) =>
    terms
      .map((term) => term.trim().toLowerCase())
      .sort()
      .join() === 'c2p,p2c',
  'expected "p2c|c2p"',
);

// DeBERTa-v3 calls itself "deberta-v2". That type has many switches, and only v3's positions of them are computed here.
const deberta = bertFields
  .extend({
    type_vocab_size: z.int().nonnegative().default(0),
    layer_norm_eps: z.number().default(1e-7),
    position_buckets: count,
    max_relative_positions: z.int().default(-1),
    relative_attention: z.literal(true),
    share_att_key: z.literal(true),
    position_biased_input: z.literal(false),
    norm_rel_ebd: z.literal('layer_norm'),
    pos_att_type: scoreTerms,
    conv_kernel_size: z.literal(0).optional(),
  })
  .transform((fields) => ({
    family: 'deberta',
    ...fromBert(fields),
    maxTokens: DEBERTA_MAX_TOKENS,
    positions: {
      kind: 'bucketed',
      bucketCount: fields.position_buckets,
      maxDistance: fields.max_relative_positions > 0 ? fields.max_relative_positions : fields.max_position_embeddings,
    },
  }));

const rope = z.object({ rope_type: z.literal('default').optional(), rope_theta: z.number().optional() }).nullish();
const noBias = z.literal(false).optional();

// Transformers 5 lists each layer's type and nests the rotary settings; the hub's files are older.
const modernBert = bertFields
  .extend({
    hidden_activation: z.string().default('gelu'),
    norm_eps: z.number().default(1e-5),
    mlp_dropout: dropout.default(0),
    attention_dropout: dropout.default(0),
    local_attention: count.default(128),
    global_attn_every_n_layers: count.default(3),
    layer_types: z.array(z.enum(['full_attention', 'sliding_attention'])).nullish(),
    global_rope_theta: z.number().default(160_000),
    local_rope_theta: z.number().default(10_000),
    rope_parameters: z.object({ full_attention: rope, sliding_attention: rope }).nullish(),
    rope_scaling: z.null().optional(),
    attention_bias: noBias,
    mlp_bias: noBias,
    norm_bias: noBias,
  })
  .transform((fields) => {
    const second = fields.layer_types?.indexOf('full_attention', 1) ?? fields.global_attn_every_n_layers;
    return { ...fields, globalEvery: second > 0 ? second : fields.num_hidden_layers };
  })
  .refine(
    ({ layer_types: types, globalEvery }) =>
      types?.every((type, index) => (type === 'full_attention') === (index % globalEvery === 0)) ?? true,
    'layer_types must have full_attention at the first layer and at equal steps after it',
  )
  .transform((fields) => ({
    family: 'modernbert',
    ...fromBert(fields),
    typeCount: 0,
    normEpsilon: fields.norm_eps,
    activation: fields.hidden_activation,
    hiddenDropout: fields.mlp_dropout,
    attentionDropout: fields.attention_dropout,
    positions: {
      kind: 'rotary',
      globalEvery: fields.globalEvery,
      radius: Math.floor(fields.local_attention / 2),
      globalBase: fields.rope_parameters?.full_attention?.rope_theta ?? fields.global_rope_theta,
      localBase: fields.rope_parameters?.sliding_attention?.rope_theta ?? fields.local_rope_theta,
    },
  }));

const distilbert = z
  .object({
    vocab_size: count,
    dim: count,
    hidden_dim: count,
    n_layers: layerCount,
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
  ['deberta-v2', deberta],
  ['modernbert', modernBert],
]);
