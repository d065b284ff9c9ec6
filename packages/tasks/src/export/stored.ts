// What exporting needs of any task's model file.
import { at } from '@medalist/core';
import {
  type Dense,
  type EncoderConfig,
  type EncoderSource,
  openSafetensors,
  type Safetensors,
  type StandardHead,
  type WeightSpec,
} from '@medalist/models';
import type { FineTuningSettings } from '../fine-tuning-settings.ts';

export interface StoredModel {
  config: EncoderConfig;
  /** One for each input. */
  encoders: EncoderSource[];
  /** The head as Transformers' classes have it, or in words what they lack. */
  head: StandardHead | string;
  /** Until then its weights can be read, also by a graph. */
  close(): void;
}

interface Description {
  encoder: EncoderConfig;
  settings: FineTuningSettings;
}

export function openStored<Own extends Description>(path: string, describe: (file: Safetensors, path: string) => Own) {
  const file = openSafetensors(path);
  try {
    const description = describe(file, path);
    const { encoder: config, settings } = description;
    const read = (name: string) => file.read(name).values;
    const loaded: { dispose(): void }[] = [];
    function dense(name: string, factor = 1): Dense {
      const parts = ['weight', 'bias'].map((part) => read(`${name}.${part}`).map((value) => value * factor));
      return { weight: at(parts, 0), bias: at(parts, 1) };
    }
    return {
      description,
      dense,
      encoder: (prefix: string): EncoderSource => ({ config, read: (name) => read(`${prefix}.${name}`) }),
      /** The layer that `createClassifier` made under this name. */
      classifier: (name: string) => dense(name, settings.dropoutMerge === 'sum' ? settings.dropoutSamples : 1),
      recurrentLayers: settings.recurrent === 'none' ? undefined : 'recurrent layers',
      /** Builds the model in the engine. */
      load<Model extends { dispose(): void }>(create: (valuesOf: (spec: WeightSpec) => Float32Array) => Model): Model {
        const model = create(({ name }) => read(name));
        loaded.push(model);
        return model;
      },
      close: () => {
        for (const model of loaded.splice(0)) model.dispose();
        file.close();
      },
    };
  } catch (error) {
    file.close();
    throw error;
  }
}
