// From the raw outputs of a fold's models to its prediction. Training and a stored run both go through here.
import { at } from '@medalist/core';
import { type Outputs, outputWidth, rowOf, type Target } from '@medalist/data';
import type { TextRows } from '@medalist/ensemble';
import { singleSequenceNetwork } from '@medalist/tasks';
import { type Examples, textColumn } from './dataset.ts';
import type { Adjustment, Classification, ClassifyConfig } from './description.ts';
import { type KnownTarget, reported } from './labels.ts';
import { meanOutputs } from './predictions.ts';

/** The kinds of model that a fold can have. */
export const MODEL_KINDS = ['encoder', 'tfidf'] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

export function networkOf<Config>(description: Classification<Config>, config: Config) {
  return description.network?.(config) ?? singleSequenceNetwork;
}

export function groupsOf({ groupBy }: { groupBy?: string }, examples: Examples): readonly string[] | undefined {
  return groupBy === undefined ? undefined : textColumn(examples, groupBy);
}

export function tfidfRows<Config>(description: Classification<Config>, config: Config, examples: Examples): TextRows {
  const { tfidfTexts = description.inputs(config).flatMap((input) => input.texts) } = description;
  return { fields: tfidfTexts.map((name) => textColumn(examples, name)), groups: groupsOf(description, examples) };
}

function adjusted(
  adjust: Adjustment | undefined,
  { targets, examples }: { targets: readonly Target[]; examples: Examples },
  outputs: readonly Outputs[],
): Outputs[] {
  if (!adjust) return [...outputs];
  const copies = outputs.map((values) => values.slice());
  const indexOf = new Map(targets.map(({ name }, index) => [name, index]));
  for (const row of examples.ids.keys()) {
    const outputsOf = (name: string) => {
      const index = indexOf.get(name);
      if (index === undefined) throw new RangeError(`There are no outputs of a target "${name}" to adjust.`);
      return rowOf(at(copies, index), row, outputWidth(at(targets, index)));
    };
    adjust(outputsOf, (name) => at(textColumn(examples, name), row));
  }
  return copies;
}

/** `learned` is what the description's rules learned in this fold. */
export function createDecoder<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { config, targets, learned }: { config: Config; targets: readonly KnownTarget<Config>[]; learned: unknown },
) {
  const predicted = reported(targets);
  const combine = description.combine?.(config, targets);
  const rules = description.rules?.load(learned, predicted);
  const applyRules = (examples: Examples, outputs: readonly Outputs[]) =>
    adjusted(rules, { targets: predicted, examples }, outputs);
  return {
    /** From the outputs of every head to those of the reported targets. */
    encoder: (examples: Examples, heads: readonly Outputs[]) =>
      applyRules(
        examples,
        adjusted(combine, { targets, examples }, heads).filter((_, index) => !at(targets, index).auxiliary),
      ),
    tfidf: applyRules,
    mix({ encoder, tfidf }: Partial<Record<ModelKind, Outputs[]>>): Outputs[] {
      const share = config.tfidfShare ?? 0;
      return encoder && tfidf ? meanOutputs([encoder, tfidf], [1 - share, share]) : (encoder ?? tfidf ?? []);
    },
  };
}

export type Decoder = ReturnType<typeof createDecoder>;
