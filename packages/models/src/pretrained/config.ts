import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { checked, readJson } from '../checkpoint/json.ts';
import {
  activation,
  ACTIVATIONS,
  BERT_DEFAULTS,
  count,
  dropout,
  MODEL_TYPES,
  NEZHA_MAX_DISTANCE,
} from './model-types.ts';

export const CONFIG_FILE = 'config.json';

const positions = z.discriminatedUnion('kind', [
  /** NEZHA: a fixed vector for each distance up to `maxDistance` is added to keys and values. */
  z.strictObject({ kind: z.literal('clipped'), maxDistance: count }),
  /** DeBERTa: a learned vector for each of `bucketCount` ranges of distance either way, the last from `maxDistance`. */
  z.strictObject({ kind: z.literal('bucketed'), bucketCount: z.int().min(4), maxDistance: count }),
  /** ModernBERT: queries and keys turn with their position. All but every nth layer see only as far as `radius`. */
  z.strictObject({
    kind: z.literal('rotary'),
    globalEvery: count,
    radius: count,
    globalBase: z.number().positive(),
    localBase: z.number().positive(),
  }),
]);

export type Positions<Kind> = Extract<z.infer<typeof positions>, { kind: Kind }>;

/** An encoder's architecture, in the form that our own files store. */
export const encoderConfig = z
  .strictObject({
    family: z.enum(['bert', 'distilbert', 'roberta', 'nezha', 'deberta', 'modernbert']),
    vocabSize: count,
    hiddenWidth: count,
    feedForwardWidth: count,
    layerCount: count,
    headCount: count,
    /** The longest sequence. A position table has `positionOffset + maxTokens` rows. */
    maxTokens: count,
    /** The row of the position table that the first token uses. */
    positionOffset: z.int().nonnegative(),
    /** Rows of the token type table; 0 where there is none. */
    typeCount: z.int().nonnegative(),
    normEpsilon: z.number().positive(),
    activation,
    hiddenDropout: dropout,
    attentionDropout: dropout,
    /** How attention sees positions, where the embeddings have no table of them. */
    positions: positions.optional(),
  })
  .refine(({ hiddenWidth, headCount }) => hiddenWidth % headCount === 0, {
    error: 'the hidden width is not a multiple of the number of heads',
  });

export type EncoderConfig = z.infer<typeof encoderConfig>;

type Sizes = 'vocabSize' | 'hiddenWidth' | 'feedForwardWidth' | 'layerCount' | 'headCount' | 'maxTokens';

/** The config of an encoder to train from scratch. All but its sizes are Transformers' defaults. */
export function newEncoderConfig(sizes: Pick<EncoderConfig, Sizes> & { family: 'bert' | 'nezha' }): EncoderConfig {
  const result = encoderConfig.safeParse({
    ...sizes,
    positionOffset: 0,
    typeCount: BERT_DEFAULTS.typeCount,
    normEpsilon: BERT_DEFAULTS.normEpsilon,
    activation: 'gelu',
    hiddenDropout: BERT_DEFAULTS.dropout,
    attentionDropout: BERT_DEFAULTS.dropout,
    ...(sizes.family === 'nezha' && { positions: { kind: 'clipped', maxDistance: NEZHA_MAX_DISTANCE } }),
  });
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) => [...path.map(String), message].join(': '));
  throw new MedalistError('config', `No encoder has these sizes (${causes.join('; ')}). Change them.`);
}

/** The fields that say what kind of model it is. */
const identity = z.looseObject({
  model_type: z.string().nullish(),
  architectures: z.array(z.string()).nullish(),
  position_embedding_type: z.string().nullish(),
  is_decoder: z.boolean().nullish(),
  add_cross_attention: z.boolean().nullish(),
  use_relative_position: z.boolean().nullish(),
  medalist_inference_only: z.boolean().nullish(),
});

function modelTypeOf(fields: z.infer<typeof identity>): string {
  // Configs older than model_type were all written by BERT's code.
  const stated = fields.model_type ?? 'bert';
  // Many NEZHA checkpoints call themselves "bert", and nearly all of their weights would fit.
  const isNezha =
    fields.use_relative_position ??
    ('max_relative_position' in fields || fields.architectures?.some((name) => /nezha/i.test(name)));
  return stated === 'bert' && isNezha ? 'nezha' : stated;
}

/** Why a config describes something that the encoder would run and get wrong, if it does. */
function objectionTo(fields: z.infer<typeof identity>): string | undefined {
  const architectures = fields.architectures ?? [];
  if (!fields.model_type && !architectures.every((name) => /^((Tiny)?Bert|Ne[Zz]ha)[A-Z]/.test(name))) {
    return `has no model_type, and its architecture is ${architectures.join(', ')}`;
  }
  const type = fields.position_embedding_type ?? 'absolute';
  if (type !== 'absolute') return `has position_embedding_type "${type}", not "absolute"`;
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
    new MedalistError(
      'model',
      `${path} ${cause}. Choose a BERT, DistilBERT, RoBERTa, XLM-R, NEZHA, DeBERTa-v3 or ModernBERT encoder.`,
    );
  const fields = readJson(path, identity);
  if (fields.medalist_inference_only) {
    throw new MedalistError(
      'model',
      `${folder} was exported to predict, not to train. Export it with --encoder-alone.`,
    );
  }
  const modelType = modelTypeOf(fields);
  const schema = MODEL_TYPES.get(modelType);
  if (!schema) throw unsupported(`has model_type "${modelType}", which is not supported`);
  const objection = objectionTo(fields);
  if (objection) throw unsupported(objection);
  const draft = checked(fields, schema, path);
  const known = ACTIVATIONS.get(draft.activation);
  if (!known) {
    throw unsupported(`has the activation "${draft.activation}", not one of ${[...ACTIVATIONS.keys()].join(', ')}`);
  }
  return checked({ ...draft, activation: known }, encoderConfig, path);
}
