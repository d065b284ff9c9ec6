// A classifier as a graph: from a tokenizer's rows, through their windows and the model, to calibrated outputs.
import { at } from '@medalist/core';
import { outputWidth, rowOf } from '@medalist/data';
import { calibrate } from '@medalist/ensemble';
import { type OnnxGraph, tokenPorts } from '@medalist/models';
import type { LoadedClassifier, StoredClassifier } from '@medalist/tasks';
import { type ModelInput, type TokenInput, type Tokenizer, type TokenTable, windowStartsOf } from '@medalist/tokenize';
import { type CalibratedTarget, calibrateInGraph } from './calibration.ts';
import type { Trial } from './hooks.ts';
import { madeUpTexts, tokenFeeds } from './trial.ts';
import { cutWindows, type WindowPlan } from './windows.ts';

export interface ClassifierPlan {
  model: StoredClassifier;
  targets: readonly CalibratedTarget[];
  /** The place of the target that `logits` is for. */
  main: number;
  /** `prefix` starts the names of its ports. */
  inputs: readonly (TokenInput & { prefix: string; hasTypes: boolean })[];
  /** Where the model reads one text. */
  windows: WindowPlan | undefined;
}

/** As the columns of a run's predictions begin. */
export const outputName = ({ kind, name }: CalibratedTarget) => `${kind === 'regression' ? 'value' : 'p'}_${name}`;

export function addClassifier(graph: OnnxGraph, { model, targets, main, inputs, windows }: ClassifierPlan): void {
  const { scaling, groupNames } = model;
  const ports = inputs.map((input) => tokenPorts(graph, input));
  const features =
    scaling.length > 0
      ? graph.input({ name: 'features', type: 'float32', shape: ['batch', scaling.length] })
      : undefined;
  const group = groupNames.length > 0 ? graph.input({ name: 'group', type: 'int64', shape: ['batch'] }) : undefined;
  const cut = windows && cutWindows(graph, at(ports, 0), windows);
  const logits = cut
    ? cut.meanByRow(
        model.trace(graph, {
          tokens: [cut.tokens],
          features: features && cut.toWindows(features),
          group: group && cut.toWindows(group),
        }),
      )
    : model.trace(graph, { tokens: ports, features, group });

  const parts = graph.split(logits, targets.map(outputWidth), 1);
  const results = targets.map((target, index) => calibrateInGraph(graph, at(parts, index), target));
  const shapeOf = (index: number) => ['batch', outputWidth(at(targets, index))];
  graph.output('logits', at(results, main).logits, shapeOf(main));
  targets.forEach((target, index) => graph.output(outputName(target), at(results, index).values, shapeOf(index)));
}

function toSequences(windows: readonly ModelInput[]) {
  const offsets = [0];
  for (const { ids } of windows) offsets.push(at(offsets, offsets.length - 1) + ids.length);
  return {
    ids: Int32Array.from(windows.flatMap(({ ids }) => ids)),
    typeIds: Uint8Array.from(windows.flatMap(({ typeIds }) => typeIds)),
    offsets: Int32Array.from(offsets),
  };
}

export async function classifierTrial(
  { model, targets, inputs, windows }: ClassifierPlan,
  { tokenizer, table, engine }: { tokenizer: Tokenizer; table: TokenTable; engine: LoadedClassifier },
): Promise<Trial> {
  // The last takes two windows, where there are any.
  const texts = madeUpTexts(table, Infinity, [1, 6, windows ? windows.room + 3 : 23]);
  const sidesOf = ({ columns }: TokenInput, text: number[]) => columns.map((_, side) => text.slice(side));
  const covered = inputs.map((input) =>
    texts.map(
      (text) => tokenizer.cover(sidesOf(input, text), { ...input, maxWindows: windows?.maxWindows ?? 1 }).windows,
    ),
  );
  const features = texts.map((_, row) => model.scaling.map(({ mean, deviation }) => mean + (row - 1) * deviation));
  const group = texts.map((_, row) => Math.min(row, model.groupNames.length) - 1);
  const outputs = await engine.predict({
    rowIds: texts.map((_, row) => String(row)),
    inputs: covered.map((rows) => toSequences(rows.flat())),
    windowStarts: windowStartsOf(Int32Array.from(at(covered, 0).flatMap((own, row) => own.map(() => row)))),
    features: model.scaling.map((_, feature) => Float32Array.from(features, (row) => at(row, feature))),
    groups: group.map((index) => model.groupNames[index] ?? ''),
  });

  const tokens = inputs.flatMap((input) => {
    const limit = { maxTokens: windows?.longest ?? input.maxTokens };
    const rows = texts.map((text) => tokenizer.truncate(sidesOf(input, text), limit));
    return Object.entries(tokenFeeds(rows, input.prefix));
  });
  const expected = targets.flatMap((target, index) => {
    const values = target.scaling ? calibrate(target.scaling, at(outputs, index)) : at(outputs, index);
    const [output, scale] = [outputName(target), target.scale?.deviation];
    return texts.map((_, row) => ({ output, row, scale, values: rowOf(values, row, outputWidth(target)) }));
  });
  return { feeds: { ...Object.fromEntries(tokens), features, group }, expected };
}
