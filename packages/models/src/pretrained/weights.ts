import { at, MedalistError } from '@medalist/core';
import { openCheckpoint } from '../checkpoint/folder.ts';
import { type Checkpoint, elementCount, entryOf, type HostTensor } from '../checkpoint/tensors.ts';
import type { EncoderConfig } from './config.ts';
import { isEncoderWeight, planEncoder, planHeads, planPooler, prefixesOf, type WeightPlan } from './names.ts';

/** A pretrained encoder's weights under our names. Dense weights are [outputs, inputs]. The caller closes it. */
export interface EncoderWeights {
  readonly names: readonly string[];
  has(name: string): boolean;
  read(name: string): HostTensor;
  close(): void;
}

/** Fine-tuning needs no head, so one that is incomplete or of another shape is passed over. */
function matchHeads(checkpoint: Checkpoint, config: EncoderConfig): [string, string[]][] {
  return Object.values(planHeads(config)).flatMap((plans) => {
    const sourcesOf = ({ parts, partShape }: WeightPlan) =>
      parts
        .flat()
        .filter((name) => checkpoint.names.includes(name) && checkpoint.shapeOf(name).join() === partShape.join());
    const found = plans.filter((plan) => sourcesOf(plan).length > 0);
    if (!plans.every((plan) => found.includes(plan) || plan.isOptional)) return [];
    return found.map((plan): [string, string[]] => [plan.name, sourcesOf(plan).slice(0, 1)]);
  });
}

/** For each of our names, the stored tensors that it is stacked from. */
function matchWeights(checkpoint: Checkpoint, config: EncoderConfig, folder: string): Map<string, string[]> {
  const mismatch = (cause: string) =>
    new MedalistError(
      'model',
      `The checkpoint in ${folder} ${cause}. Check that it and config.json come from the same ${config.family} model.`,
    );
  const stored = new Set(checkpoint.names);
  const prefix = prefixesOf(config).find((start) => checkpoint.names.some((name) => name.startsWith(start))) ?? '';
  const find = (spellings: string[]) => spellings.map((name) => prefix + name).find((name) => stored.has(name));
  const sourcesOf = ({ parts, partShape }: WeightPlan) =>
    parts.map((spellings) => {
      const name = find(spellings);
      if (!name) throw mismatch(`lacks the weight "${prefix}${at(spellings, 0)}"`);
      const [actual, expected] = [checkpoint.shapeOf(name).join(', '), partShape.join(', ')];
      if (actual !== expected) throw mismatch(`has "${name}" as [${actual}], where the config needs [${expected}]`);
      return name;
    });

  const pooler = planPooler(config);
  const hasPooler = pooler.some(({ parts }) => parts.some(find));
  const plans = [...planEncoder(config), ...(hasPooler ? pooler : [])];
  const sources = new Map(plans.map((plan) => [plan.name, sourcesOf(plan)]));

  // A weight left over inside the encoder means another architecture, which would run and score badly.
  const used = new Set([...sources.values()].flat());
  const leftOver = checkpoint.names.find(
    (name) => name.startsWith(prefix) && isEncoderWeight(name.slice(prefix.length), config) && !used.has(name),
  );
  if (leftOver) throw mismatch(`has the encoder weight "${leftOver}", for which the config has no place`);
  return new Map([...sources, ...matchHeads(checkpoint, config)]);
}

function stack(parts: HostTensor[]): HostTensor {
  const first = at(parts, 0);
  if (parts.length === 1) return first;
  const shape = first.shape.with(0, at(first.shape, 0) * parts.length);
  const values = new Float32Array(elementCount(shape));
  parts.forEach((part, index) => values.set(part.values, index * first.values.length));
  return { shape, values };
}

/**
 * Opens a Transformers checkpoint. A missing, misshapen or unexpected encoder weight is an error. It also offers
 * `pooler.*`, `maskedLm.*`, `nextSentence.*` and `span.*` where it has them; other heads are ignored.
 */
export function openEncoderWeights(folder: string, config: EncoderConfig): EncoderWeights {
  const checkpoint = openCheckpoint(folder);
  try {
    const sources = matchWeights(checkpoint, config, folder);
    return {
      names: [...sources.keys()],
      has: (name) => sources.has(name),
      read: (name) => stack(entryOf(sources, name, folder).map((source) => checkpoint.read(source))),
      close: () => checkpoint.close(),
    };
  } catch (error) {
    checkpoint.close();
    throw error;
  }
}
