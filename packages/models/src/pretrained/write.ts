// The way back: our config and weights as a folder that Transformers loads.
import { join } from 'node:path';
import { at, writeWhole } from '@medalist/core';
import { type TensorSource, writeSafetensors } from '../checkpoint/safetensors.ts';
import { CONFIG_FILE, type EncoderConfig } from './config.ts';
import { configFields } from './config-fields.ts';
import { planEncoder, planHeads, planPooler, prefixesOf, type WeightPlan } from './names.ts';

export interface EncoderSource {
  config: EncoderConfig;
  /** A weight's values, by our name for it. */
  read: (name: string) => Float32Array;
  /** Which of `pooler.*`, `maskedLm.*`, `nextSentence.*` and `span.*` to write too, where the family has a place for them. */
  names?: readonly string[];
}

export const writeFields = (folder: string, fields: Record<string, unknown>) =>
  writeWhole(join(folder, CONFIG_FILE), `${JSON.stringify(fields, undefined, 2)}\n`);

export const writeTensors = (folder: string, tensors: readonly TensorSource[]) =>
  writeSafetensors(join(folder, 'model.safetensors'), { tensors, metadata: { format: 'pt' } });

/** Writes Transformers' config.json. */
export async function writeEncoderConfig(folder: string, config: EncoderConfig): Promise<void> {
  await writeFields(folder, configFields(config));
}

/** ModernBERT's head has no bias in its norm. All that one does is add to each word's score, as the last bias can. */
function withNormBiasFolded({ config, read, names = [] }: EncoderSource): EncoderSource['read'] {
  if (config.family !== 'modernbert' || !names.includes('maskedLm.norm.bias')) return read;
  return (name) => {
    if (name !== 'maskedLm.bias') return read(name);
    const [words, shift] = [read('embeddings.words'), read('maskedLm.norm.bias')];
    const scoreOf = (start: number, word: number) =>
      shift.reduce((sum, value, column) => sum + value * (words[word * shift.length + column] ?? NaN), start);
    return read(name).map(scoreOf);
  };
}

/** The parts of one weight, which are written in order: it is read for the first and let go after the last. */
export function unstack(
  { name, parts, partShape }: WeightPlan,
  prefix: string,
  read: EncoderSource['read'],
): TensorSource[] {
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
export async function writeEncoderFolder(folder: string, source: EncoderSource): Promise<void> {
  const { config, names = [] } = source;
  const read = withNormBiasFolded(source);
  const encoder = planEncoder(config);
  const stray = names.find(
    (name) => !/^(pooler|maskedLm|nextSentence|span)\./.test(name) && !encoder.some((plan) => plan.name === name),
  );
  if (stray) throw new Error(`An encoder's folder has no place for a weight named ${stray}.`);
  const isNamed = ({ name }: WeightPlan) => names.includes(name);
  const ifNamed = (plans: WeightPlan[]) =>
    plans.some(isNamed) ? plans.filter((plan) => isNamed(plan) || !plan.isOptional) : [];
  const prefix = at(prefixesOf(config), 0);
  const heads = Object.values(planHeads(config)).flatMap(ifNamed);
  const tensors = [
    ...[...encoder, ...ifNamed(planPooler(config))].flatMap((plan) => unstack(plan, prefix, read)),
    ...heads.flatMap((plan) => unstack(plan, '', read)),
  ];
  await writeTensors(folder, tensors);
  const hasHeadBias = config.family === 'modernbert' && names.includes('maskedLm.transform.bias');
  await writeFields(folder, { ...configFields(config), ...(hasHeadBias && { classifier_bias: true }) });
}
