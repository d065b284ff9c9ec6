// A tag run's settings that are chosen from the data, by the rules of classification with windows for rows.
import { MedalistError } from '@medalist/core';
import {
  type Choices,
  type Context,
  type DataFiles,
  findOrigin,
  findPreset,
  type Origin,
  pretrainConfig,
  type TagConfig,
  tagConfig,
  usesEncoder,
} from '@medalist/workflow';
import { sum } from '../profile/cells.ts';
import { Chooser } from '../profile/chooser.ts';
import {
  chooseModel,
  chooseRates,
  chooseSchedule,
  chooseSplit,
  countingTokenizer,
  fitMaxTokens,
  FIXED_DEFAULTS,
  PRESETS,
} from '../profile/defaults.ts';
import { createSampler } from '../profile/rows.ts';
import { readLabelled, type TagColumns } from './recipe.ts';

export const FIXED_TAG_DEFAULTS = { model: FIXED_DEFAULTS.model, stratify: 'types' } as const;

async function profileDocuments(data: DataFiles, columns: TagColumns) {
  const sample: string[] = [];
  const offer = createSampler(sample);
  async function count(paths: readonly string[]): Promise<number> {
    let documents = 0;
    for (const path of paths) {
      for await (const { text } of readLabelled(path, columns)) {
        offer(text);
        documents++;
      }
    }
    return documents;
  }
  const train = await count([data.train]);
  if (train === 0) throw new MedalistError('input', `${data.train} has no documents. Check that it is the right file.`);
  return { sample, counts: { train, extra: await count(data.extra) } };
}

/** About how many windows and tokens the encoder reads of a document. */
async function measureLengths(sample: readonly string[], maxTokens: number, origin: Origin) {
  const tokenizer = await countingTokenizer(origin);
  const lengths = sample.map((text) => tokenizer.ids(text).length + 2);
  const windows = sum(lengths.map((length) => Math.ceil(length / maxTokens)));
  return { windows: windows / sample.length, tokens: sum(lengths) / sample.length };
}

/** Fills in what the user's choices leave open, with a reason for each. Downloads the encoder if it must. */
export async function chooseTagDefaults(
  { data, columns, choices, preset }: { data: DataFiles; columns: TagColumns; choices: Choices; preset: string },
  context: Context,
): Promise<{ settings: TagConfig; reasons: string | null }> {
  findPreset(PRESETS, preset);
  const chooser = new Chooser(tagConfig, choices, FIXED_TAG_DEFAULTS);
  const { sample, counts } = await profileDocuments(data, columns);
  await chooseModel(chooser, sample, preset);
  const documents = chooseSplit(chooser, counts, { hasValidFile: data.valid !== null, preset });
  if (usesEncoder(chooser.settings)) {
    const origin = await findOrigin(pretrainConfig.parse(chooser.settings), context);
    fitMaxTokens(chooser, origin);
    const { windows, tokens } = await measureLengths(sample, chooser.settings.maxTokens, origin);
    chooseSchedule(chooser, { rows: Math.round(documents * windows), tokens: documents * tokens }, preset);
    chooseRates(chooser, origin);
  }
  return { settings: chooser.settings, reasons: chooser.describe() };
}
