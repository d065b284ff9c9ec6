// The layers that a classifier's heads stand on. Usually there is one, the top.
import { at, MedalistError } from '@medalist/core';
import type { DropoutSource } from '@medalist/engine';
import { encode, type Encoder, type EncoderInput, type Scope, type WeightStore } from '@medalist/models';
import { throughFrozen } from '../fine-tuning.ts';
import type { ClassifyNetwork, Encoded, HeadInput, HeadOptions, HeadOutput } from './network.ts';
import { createReadout, type Readout } from './readout.ts';
import type { ClassifySettings } from './settings.ts';

/** Counted from 1, lowest first. */
export function exitLayersOf(
  { exitLayers, outputLayer, frozenLayers }: ClassifySettings,
  layerCount: number,
): number[] {
  const layers = [...new Set([...exitLayers, outputLayer ?? layerCount, layerCount])].sort((a, b) => a - b);
  const misfit = layers.find((layer) => layer <= frozenLayers || layer > layerCount);
  if (misfit === undefined) return layers;
  throw new MedalistError(
    'config',
    `exitLayers and outputLayer take the layers that learn, ${frozenLayers + 1} to ${layerCount}, not ${misfit}.`,
  );
}

/** The prefix of an exit's weights, which the top one lacks. */
export const EXIT_PREFIX = /^exits\.\d+\./;

export interface Exits {
  layers: readonly number[];
  /** One result for each of `layers`. */
  run(inputs: readonly EncoderInput[], rest: Omit<HeadInput, 'encoded'>): HeadOutput[];
}

export function createExits(
  store: WeightStore,
  parts: { network: ClassifyNetwork; encoders: readonly Encoder[]; settings: ClassifySettings; head: HeadOptions },
): Exits {
  const { network, encoders, settings, head } = parts;
  const { config } = head;
  const { frozenLayers, gradientCheckpointing: recompute } = settings;
  const layers = exitLayersOf(settings, config.layerCount);
  const exits = layers.map((layer) => {
    const isTop = layer === config.layerCount;
    const scopeOf = (name: string): Scope => ({ store, name: isTop ? name : `exits.${layer}.${name}` });
    const readouts = network
      .reads(settings.pooling)
      .map((headReads, input): Readout =>
        createReadout(scopeOf(`encoders.${input}`), { config, settings, headReads, hasTokens: !isTop }),
      );
    return { layer, readouts, head: network.createHead(scopeOf('head'), head) };
  });

  /** One input as each exit reads it. */
  function readAll(given: EncoderInput, input: number, masks: DropoutSource): Encoded[] {
    const encoder = at(encoders, input);
    const { layout } = given;
    let current = throughFrozen(encoder, given, frozenLayers);
    return exits.map(({ layer, readouts }) => {
      const readout = at(readouts, input);
      const layerCount = layer < config.layerCount ? layer : undefined;
      const states = encode(encoder, current, { masks, reads: readout.reads, layerCount, recompute });
      current = { layout, states, layersDone: layer };
      return readout.apply({ layout, states }, masks);
    });
  }

  return {
    layers,
    run(inputs, rest) {
      const read = inputs.map((given, input) => readAll(given, input, rest.masks));
      return exits.map((exit, index) => exit.head({ ...rest, encoded: read.map((all) => at(all, index)) }));
    },
  };
}
