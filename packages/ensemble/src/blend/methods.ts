import { MedalistError } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, takeRows, targetSchema, truthWidth } from '@medalist/data';
import { z } from 'zod';
import { normaliseRows } from './arithmetic.ts';
import { searchedBias } from './bias.ts';
import { linear } from './linear.ts';
import { maxLogit, mean } from './means.ts';
import type { BlendRows, Method, MethodTraits } from './method.ts';
import { productForF1 } from './product-f1.ts';
import { product } from './product.ts';
import { rankMean } from './rank-mean.ts';
import { stackOn } from './stack.ts';
import { trees } from './trees.ts';
import { voteByMean, voteByRank } from './votes.ts';
import { searchedWeights } from './weights.ts';

/** In the order of preference among equal scores. */
export const BLEND_METHOD_NAMES = [
  'mean',
  'max-logit',
  'rank-mean',
  'vote-rank',
  'vote-mean',
  'weights',
  'bias',
  'stack-linear',
  'stack-trees',
  'product',
  'product-f1',
] as const;

export type BlendMethodName = (typeof BLEND_METHOD_NAMES)[number];

const METHODS: Readonly<Record<BlendMethodName, Method<unknown>>> = {
  mean,
  'max-logit': maxLogit,
  'rank-mean': rankMean,
  'vote-rank': voteByRank,
  'vote-mean': voteByMean,
  weights: searchedWeights,
  bias: searchedBias,
  'stack-linear': stackOn(linear),
  'stack-trees': stackOn(trees),
  product,
  'product-f1': productForF1,
};

export const blendTraits = (method: BlendMethodName): MethodTraits => METHODS[method];

/** A method fitted to one target, as JSON. */
export const fittedBlendSchema = z
  .object({ method: z.enum(BLEND_METHOD_NAMES), target: targetSchema, memberCount: z.int().min(1), state: z.unknown() })
  .refine(({ method, state }) => METHODS[method].state.safeParse(state).success, 'The state is not that of its method');

export type FittedBlend = z.infer<typeof fittedBlendSchema>;

const rowsOf = ({ target, truth }: BlendRows) => [...Array(truth.length / truthWidth(target)).keys()];

function takeBlendRows(all: BlendRows, rows: readonly number[]): BlendRows {
  const { target, truth, members } = all;
  return {
    ...all,
    truth: takeRows(truth, rows, truthWidth(target)),
    members: members.map((member) => takeRows(member, rows, outputWidth(target))),
  };
}

async function fitOn(method: BlendMethodName, all: BlendRows, rows: readonly number[]): Promise<FittedBlend> {
  const { name, kind, labelNames } = all.target;
  const { kinds, minLabelledRows } = METHODS[method];
  if (!kinds.includes(kind)) throw new MedalistError('config', `${method} does not suit "${name}", a ${kind} target.`);
  const used = minLabelledRows === 0 ? rows : rows.filter((row) => hasLabel(all.target, all.truth, row));
  const needed = Math.max(minLabelledRows, 1);
  if (used.length < needed) {
    throw new MedalistError('input', `${method} needs ${needed} or more rows of "${name}", and has ${used.length}.`);
  }
  const state = await METHODS[method].fit(takeBlendRows(all, used));
  return { method, target: { name, kind, labelNames }, memberCount: all.members.length, state };
}

/** Rows without a label teach nothing, but count in the ranks. */
export function fitBlend(method: BlendMethodName, rows: BlendRows): Promise<FittedBlend> {
  return fitOn(method, rows, rowsOf(rows));
}

/** The blended outputs of any rows. The members come in the order that they were fitted in. */
export async function applyBlend(fitted: FittedBlend, members: readonly Outputs[]): Promise<Outputs> {
  const { method, target, memberCount, state } = fitted;
  const width = outputWidth(target);
  if (members.length !== memberCount || members.some(({ length }) => length !== members[0]?.length || length % width)) {
    throw new RangeError(`This blend takes the same rows of ${width} outputs from each of ${memberCount} members.`);
  }
  const outputs = await METHODS[method].apply(state, { target, members });
  return target.kind === 'class' ? normaliseRows(outputs, width) : outputs;
}

/** Each row's outputs from the method fitted on the other folds' rows. */
export async function crossValidateBlend(
  method: BlendMethodName,
  all: BlendRows,
  foldOfRow: ArrayLike<number>,
): Promise<Outputs> {
  const rows = rowsOf(all);
  const width = outputWidth(all.target);
  const outputs = new Float32Array(rows.length * width);
  for (const fold of new Set(Array.from(foldOfRow))) {
    const heldOut = rows.filter((row) => foldOfRow[row] === fold);
    const others = rows.filter((row) => foldOfRow[row] !== fold);
    const blended = await applyBlend(await fitOn(method, all, others), takeBlendRows(all, heldOut).members);
    heldOut.forEach((row, place) => outputs.set(blended.subarray(place * width, (place + 1) * width), row * width));
  }
  return outputs;
}
