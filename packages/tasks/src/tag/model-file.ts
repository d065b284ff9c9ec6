import { encoderConfig, openSafetensors, type TensorSource, writeSafetensors } from '@medalist/models';
import { checkFits, type WordPieces } from '@medalist/train';
import { z } from 'zod';
import { descriptionReader } from '../description.ts';
import { EncoderFeed, MIN_RECORDED_TOKENS } from '../encoder-feed.ts';
import { TagModel } from './model.ts';
import { type ClassCounts, classCounts } from './rows.ts';
import { tagSettings } from './settings.ts';
import { WindowList, windowSize } from './windows.ts';

/** Stored beside the weights, so that the file alone predicts. */
const descriptionSchema = z.object({
  encoder: encoderConfig,
  settings: tagSettings,
  classes: classCounts,
  frame: z.object({ before: z.array(z.int()), after: z.array(z.int()) }),
  window: windowSize,
});

export async function writeTagModel(
  path: string,
  tensors: TensorSource[],
  description: z.infer<typeof descriptionSchema>,
): Promise<void> {
  await writeSafetensors(path, { tensors, metadata: { tag: JSON.stringify(description) } });
}

export const readTagDescription = descriptionReader('tag', descriptionSchema, 'tagger');

export interface LoadedTagModel {
  classes: ClassCounts;
  /** [words, outputs] for each document. */
  predict(documents: readonly WordPieces[], signal?: AbortSignal): Promise<Float32Array[]>;
  close(): void;
}

/** Loads a stored model with its whole vocabulary, to predict any number of times. */
export function loadTagModel(modelFile: string): LoadedTagModel {
  const file = openSafetensors(modelFile);
  try {
    const { encoder: config, settings, classes, frame, window } = readTagDescription(file, modelFile);
    const model = new TagModel({ config, settings, classes, valuesOf: ({ name }) => file.read(name).values });
    function predict(documents: readonly WordPieces[], signal?: AbortSignal): Promise<Float32Array[]> {
      const list = new WindowList(documents, frame);
      const rows = documents.map((_, row) => ({ row, windows: list.add(row, window) }));
      const sequences = list.toSequences();
      checkFits(sequences, config);
      const feed = new EncoderFeed({ config, inputs: [sequences] });
      return model.predict({ list, feed }, { rows, signal, small: sequences.ids.length < MIN_RECORDED_TOKENS });
    }
    return { classes, predict, close: () => model.dispose() };
  } finally {
    file.close();
  }
}
