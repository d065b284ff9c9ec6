import { at } from '@medalist/core';
import { noDropout } from '@medalist/engine';
import { hasStandardClass, type OnnxGraph, paddedInput, type TokenValues, translate } from '@medalist/models';
import { exitLayersOf } from '../classify/exits.ts';
import { readClassifyDescription } from '../classify/model-file.ts';
import { ClassifyModel } from '../classify/model.ts';
import { type ClassifyNetwork, singleSequenceNetwork } from '../classify/network.ts';
import { openStored, type StoredModel } from './stored.ts';

/** Values of a graph, with one row for each sequence. */
export interface ClassifyValues {
  tokens: readonly TokenValues[];
  /** [rows, features], as the data has them. */
  features: string | undefined;
  /** int64 [rows]: the place among `groupNames`, or -1. */
  group: string | undefined;
}

export type StoredClassifier = ReturnType<typeof openStoredClassifier>;

export function openStoredClassifier(path: string, network: ClassifyNetwork) {
  const stored = openStored(path, readClassifyDescription);
  const { encoder: config, ...parts } = stored.description;
  const { settings, targets, scaling, groupNames } = parts;
  const { pooling } = settings;
  const outputLayer = settings.outputLayer ?? config.layerCount;

  function standardHead(): StoredModel['head'] {
    if (network !== singleSequenceNetwork) return "this app's own network";
    if (targets.length > 1) return 'several targets';
    if (scaling.length > 0) return 'features beside the text';
    if (pooling === 'max' || pooling === 'capsule') return `${pooling} pooling`;
    if (outputLayer < config.layerCount) return `a head on layer ${outputLayer}`;
    const pooler = settings.pooler ? stored.dense('head.pooler') : undefined;
    if (!hasStandardClass(config, { pooler })) return "BERT's pooler on ModernBERT (train with --set pooler=false)";
    const output = stored.classifier('head.classifier');
    return stored.recurrentLayers ?? { kind: 'SequenceClassification', takesMean: pooling === 'mean', pooler, output };
  }

  /** Adds the model to `graph`, and gives its logits: [rows, outputs of all targets]. */
  function trace(graph: OnnxGraph, { tokens, features, group }: ClassifyValues): string {
    const model = stored.load((valuesOf) => new ClassifyModel({ ...parts, network, config, valuesOf }));
    const standardised = scaling.map(({ mean, deviation }, index) => {
      const column = graph.slice(features ?? '', { axis: 1, from: index, to: index + 1 });
      return graph.op('Div', [graph.op('Sub', [column, mean]), deviation]);
    });
    const isOfGroup = group && graph.op('Equal', [graph.unsqueeze(group, 1), graph.ints([...groupNames.keys()])]);
    return translate(graph, model.weights, (to) => {
      const rows = to.axis(graph.size(at(tokens, 0).ids, 0));
      const input = {
        encoders: tokens.map((values) => paddedInput(to, values, { config, rows })),
        features: standardised.map((column) => to.tensor(column, [rows, 1])),
        groups: isOfGroup ? to.tensor(graph.cast(isOfGroup, 'float32'), [rows, groupNames.length]) : undefined,
        windowShares: undefined,
      };
      const exit = exitLayersOf(settings, config.layerCount).indexOf(outputLayer);
      return to.value(at(model.forward(input, noDropout), exit).logits);
    });
  }

  const encoders = network.reads(pooling).map((_, input) => stored.encoder(`encoders.${input}`));
  return { config, encoders, head: standardHead(), close: stored.close, targets, scaling, groupNames, trace };
}
