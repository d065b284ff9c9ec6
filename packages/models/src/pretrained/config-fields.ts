// Our config as Transformers' config.json: the opposite of model-types.ts.
import type { EncoderConfig } from './config.ts';
import { ACTIVATIONS } from './model-types.ts';

export function configFields(config: EncoderConfig): Record<string, unknown> {
  const { family, positionOffset, positions, hiddenDropout, attentionDropout } = config;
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
      dropout: hiddenDropout,
      attention_dropout: attentionDropout,
    };
  }
  const sizes = {
    ...shared,
    hidden_size: config.hiddenWidth,
    intermediate_size: config.feedForwardWidth,
    num_hidden_layers: config.layerCount,
    num_attention_heads: config.headCount,
  };
  const bert = {
    ...sizes,
    type_vocab_size: config.typeCount,
    layer_norm_eps: config.normEpsilon,
    hidden_act: activation,
    hidden_dropout_prob: hiddenDropout,
    attention_probs_dropout_prob: attentionDropout,
  };
  switch (positions?.kind) {
    case undefined:
      return family === 'roberta' ? { ...bert, pad_token_id: positionOffset - 1 } : bert;
    case 'clipped':
      return { ...bert, max_relative_position: positions.maxDistance };
    case 'bucketed':
      return {
        ...bert,
        model_type: 'deberta-v2',
        max_position_embeddings: positions.maxDistance,
        position_buckets: positions.bucketCount,
        relative_attention: true,
        share_att_key: true,
        position_biased_input: false,
        norm_rel_ebd: 'layer_norm',
        pos_att_type: 'p2c|c2p',
      };
    case 'rotary':
      return {
        ...sizes,
        hidden_activation: activation,
        classifier_activation: activation,
        norm_eps: config.normEpsilon,
        embedding_dropout: hiddenDropout,
        mlp_dropout: hiddenDropout,
        attention_dropout: attentionDropout,
        local_attention: 2 * positions.radius,
        global_attn_every_n_layers: positions.globalEvery,
        global_rope_theta: positions.globalBase,
        local_rope_theta: positions.localBase,
        // Transformers' default lies beyond a smaller vocabulary. It needs none: the attention mask hides padding.
        pad_token_id: null,
      };
  }
}
