// Stacking. The second level judges one (row, label) pair at a time from the members' scores for it, so one small model
// serves any number of labels, rare ones included.
import { at, createRandom, shuffled } from '@medalist/core';
import { type Outputs, outputWidth, rowOf } from '@medalist/data';
import { topLabels } from '@medalist/metrics';
import { z } from 'zod';
import { logitOf, meanOf } from './arithmetic.ts';
import { type BlendRows, EVERY_KIND, type Members, type Method } from './method.ts';

/** One list per member, with one value per pair. */
export type Features = readonly Float64Array[];

export interface SecondLevel<Model> {
  minLabelledRows: number;
  /** Beyond this, it is fitted on a random sample of the pairs. */
  maxPairs: number;
  model: z.ZodType<Model>;
  /** `wanted` holds 0 or 1 for each pair, or with `isNumber` a value of about unit spread. */
  fit(features: Features, wanted: Float64Array, isNumber: boolean): Promise<Model>;
  /** A probability or a number for each pair. */
  predict(model: Model, features: Features): Promise<ArrayLike<number>> | ArrayLike<number>;
}

/** The labels of each row that are judged. The others keep the members' mean. */
const LIKELIEST_COUNT = 4;
/** A row can have any number of a multi-label target's labels, so all those above this mean are judged as well. */
const PLAUSIBLE = 0.05;

/** The pairs to judge, as indices into the outputs. */
function pairsOf({ target }: Members, mean: Outputs): number[] {
  const width = outputWidth(target);
  const pairs: number[] = [];
  for (let row = 0; row < mean.length / width; row++) {
    const own = rowOf(mean, row, width);
    const plausible = target.kind === 'multi-label' ? own.filter((value) => value > PLAUSIBLE).length : 0;
    const labels = isBinary({ target }) ? [1] : topLabels(own, Math.max(LIKELIEST_COUNT, plausible));
    for (const label of labels) pairs.push(row * width + label);
  }
  return pairs;
}

const isBinary = ({ target }: Pick<Members, 'target'>) => target.kind === 'class' && outputWidth(target) === 2;

/** Brings a regression to unit spread, so that its unit changes nothing. Null for probabilities. */
const scaleSchema = z.object({ centre: z.number(), spread: z.number().positive() }).nullable();
type Scale = z.infer<typeof scaleSchema>;

function scaleOf({ target, truth }: BlendRows): Scale {
  if (target.kind !== 'regression') return null;
  const centre = truth.reduce((sum, value) => sum + value, 0) / truth.length;
  const variance = truth.reduce((sum, value) => sum + (value - centre) ** 2, 0) / truth.length;
  return { centre, spread: Math.sqrt(variance) || 1 };
}

function featuresOf({ members }: Members, pairs: readonly number[], scale: Scale): Features {
  const convert = (value: number) => (scale ? (value - scale.centre) / scale.spread : logitOf(value));
  return members.map((member) => Float64Array.from(pairs, (pair) => convert(at(member, pair))));
}

function wantedOf({ target, truth }: BlendRows, pairs: readonly number[], scale: Scale): Float64Array {
  const width = outputWidth(target);
  return Float64Array.from(pairs, (pair) => {
    if (target.kind === 'class') return Number(at(truth, Math.floor(pair / width)) === pair % width);
    return scale ? (at(truth, pair) - scale.centre) / scale.spread : at(truth, pair);
  });
}

export function stackOn<Model>(level: SecondLevel<Model>): Method<{ scale: Scale; model: Model }> {
  return {
    kinds: EVERY_KIND,
    minLabelledRows: level.minLabelledRows,
    state: z.object({ scale: scaleSchema, model: level.model }),
    async fit(rows) {
      const all = pairsOf(rows, meanOf(rows.members));
      const pairs =
        all.length > level.maxPairs ? shuffled(all, createRandom(rows.seed, 'pairs')).slice(0, level.maxPairs) : all;
      const scale = scaleOf(rows);
      const model = await level.fit(featuresOf(rows, pairs, scale), wantedOf(rows, pairs, scale), scale !== null);
      return { scale, model };
    },
    async apply({ scale, model }, rows) {
      const outputs = meanOf(rows.members);
      const pairs = pairsOf(rows, outputs);
      if (pairs.length === 0) return outputs;
      const judged = await level.predict(model, featuresOf(rows, pairs, scale));
      pairs.forEach((pair, index) => {
        const value = at(judged, index);
        outputs[pair] = scale ? scale.centre + scale.spread * value : value;
        if (isBinary(rows)) outputs[pair - 1] = 1 - value;
      });
      return outputs;
    },
  };
}
