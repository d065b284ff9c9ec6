// A fine-tuned model as one of Transformers' standard classes.
import { at } from '@medalist/core';
import type { TensorSource } from '../checkpoint/safetensors.ts';
import { configFields } from '../pretrained/config-fields.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type HeadKind, headModules, planEncoder, prefixesOf } from '../pretrained/names.ts';
import { unstack, writeFields, writeTensors } from '../pretrained/write.ts';
import { asBert, diagonal, replacing, SMALL, type Source, times, withMeanLayer } from './rewrites.ts';

/** `weight` is [outputs, inputs]. */
export interface Dense {
  weight: Float32Array;
  bias: Float32Array;
}

export interface StandardHead {
  kind: HeadKind;
  output: Dense;
  /** These two are for classifying sequences. The pooler ends in tanh. */
  takesMean?: boolean;
  pooler?: Dense | undefined;
}

export interface StandardModel {
  tensors: TensorSource[];
  fields: Record<string, unknown>;
  /** Some weights are scaled beyond float16's range, and training would upset them. */
  isInferenceOnly: boolean;
}

const CLASS_NAMES: Record<EncoderConfig['family'], string> = {
  ...{ bert: 'Bert', distilbert: 'DistilBert', roberta: 'Roberta' },
  ...{ nezha: 'Nezha', deberta: 'DebertaV2', modernbert: 'ModernBert' },
};

/** Large enough for a norm's epsilon not to count. */
const LARGE = 16;

/** ModernBERT's classes put a norm after the pooler, which nothing can undo. */
export const hasStandardClass = ({ family }: EncoderConfig, { pooler }: Pick<StandardHead, 'pooler'>) =>
  family !== 'modernbert' || !pooler;

const tensor = (name: string, shape: number[], values: Float32Array): TensorSource => ({
  name,
  shape,
  read: () => values,
});

function denseTensors(module: string, { weight, bias }: Dense): TensorSource[] {
  return [
    tensor(`${module}.weight`, [bias.length, weight.length / bias.length], weight),
    tensor(`${module}.bias`, [bias.length], bias),
  ];
}

function assemble({ config, read }: Source, kind: HeadKind, head: StandardModel): StandardModel {
  const prefix = at(prefixesOf(config), 0);
  return {
    ...head,
    tensors: [...planEncoder(config).flatMap((plan) => unstack(plan, prefix, read)), ...head.tensors],
    fields: { architectures: [`${CLASS_NAMES[config.family]}For${kind}`], ...configFields(config), ...head.fields },
  };
}

/**
 * Every ModernBERT head is a dense layer and a norm, which ours lack. The final norm's scale moves into the head's, and
 * normalising again then changes nothing. A mean is shorter than the states were, so it must pass the norm linearly.
 */
function modernModel(source: Source, { kind, output, takesMean = false }: StandardHead): StandardModel {
  const { hiddenWidth: width, normEpsilon } = source.config;
  const modules = headModules(source.config, kind);
  const read = replacing(source, { 'finalNorm.scale': () => new Float32Array(width).fill(1) });
  const factor = takesMean ? SMALL * Math.sqrt(normEpsilon) : LARGE;
  return assemble({ ...source, read }, kind, {
    tensors: [
      tensor(`${modules.dense ?? ''}.weight`, [width, width], diagonal(width, factor)),
      tensor('head.norm.weight', [width], times(source.read('finalNorm.scale'), takesMean ? 1 / SMALL : 1)),
      ...denseTensors(modules.output, output),
    ],
    fields: { classifier_activation: 'linear', classifier_pooling: takesMean ? 'mean' : 'cls' },
    isInferenceOnly: takesMean,
  });
}

export function toStandardModel(source: Source, head: StandardHead): StandardModel {
  const { kind, output, takesMean = false, pooler } = head;
  const { family, hiddenWidth: width } = source.config;
  if (family === 'modernbert') return modernModel(source, head);
  if (kind !== 'SequenceClassification') {
    const tensors = denseTensors(headModules(source.config, kind).output, output);
    return assemble(source, kind, { tensors, fields: {}, isInferenceOnly: false });
  }
  const own = family === 'distilbert' ? asBert(source) : source;
  const modules = headModules(own.config, kind);
  return assemble(takesMean ? withMeanLayer(own) : own, kind, {
    tensors: [
      ...denseTensors(modules.dense ?? '', pooler ?? { weight: diagonal(width, SMALL), bias: new Float32Array(width) }),
      ...denseTensors(modules.output, { ...output, weight: times(output.weight, pooler ? 1 : 1 / SMALL) }),
    ],
    fields: family === 'deberta' ? { pooler_hidden_size: width, pooler_hidden_act: 'tanh', pooler_dropout: 0 } : {},
    isInferenceOnly: takesMean || !pooler,
  });
}

/** The encoder alone, as `AutoModel` takes it. BERT's class wants a pooler, so one that we lack passes its input on. */
export function toBareModel({ config, read }: Source): StandardModel {
  const { family, hiddenWidth: width } = config;
  const pooler = { weight: diagonal(width, 1), bias: new Float32Array(width) };
  const hasPooler = ['bert', 'roberta', 'nezha'].includes(family);
  return {
    tensors: [
      ...planEncoder(config).flatMap((plan) => unstack(plan, '', read)),
      ...(hasPooler ? denseTensors('pooler.dense', pooler) : []),
    ],
    fields: { architectures: [`${CLASS_NAMES[family]}Model`], ...configFields(config) },
    isInferenceOnly: false,
  };
}

/** Writes model.safetensors and config.json, which gains `more`. */
export async function writeStandardModel(folder: string, model: StandardModel, more: Record<string, unknown>) {
  await writeTensors(folder, model.tensors);
  const guard = model.isInferenceOnly && { medalist_inference_only: true };
  await writeFields(folder, { ...model.fields, torch_dtype: 'float32', ...guard, ...more });
}
