// A span model and its windows, as the training loop takes them.
import { at } from '@medalist/core';
import { tf } from '@medalist/engine';
import type { EncoderInput } from '@medalist/models';
import type { Trainable } from '@medalist/train';
import type { EncoderFeed } from '../encoder-feed.ts';
import { learningWeights } from '../fine-tuning.ts';
import { spanLoss, type SpanTargets } from './loss.ts';
import type { SpanModel } from './model.ts';
import { ANSWER_TYPES } from './rows.ts';
import type { WindowLabel } from './sampling.ts';
import type { SpanSettings } from './settings.ts';

export function toTrainable(
  model: SpanModel,
  { feed, labels, settings }: { feed: EncoderFeed; labels: readonly WindowLabel[]; settings: SpanSettings },
): Trainable<{ input: EncoderInput; targets: SpanTargets }> {
  const { answerWeight } = settings;
  return {
    weights: learningWeights(model.weights, settings.frozenLayers),
    lengths: feed.lengths,
    labelCounts(windows) {
      const answerless = windows.filter((window) => at(labels, window).type === 'none').length;
      return [windows.length - answerless, answerless];
    },
    describeRow: (window) => at(labels, window).name,
    collate(batch) {
      const input = at(feed.collate(batch), 0);
      const unlabelled = () => new Int32Array(input.layout.firstTokens.size).fill(-1);
      const [starts, ends, types] = [unlabelled(), unlabelled(), unlabelled()];
      let first = 0;
      batch.rows.forEach((window, row) => {
        const { type, places } = at(labels, window);
        starts[row] = first + places[0];
        ends[row] = first + places[1];
        types[row] = ANSWER_TYPES.indexOf(type);
        first += at(at(feed.lengths, 0), window);
      });
      const ints = (values: Int32Array) => tf.tensor1d(values, 'int32');
      return { input, targets: { starts: ints(starts), ends: ints(ends), types: ints(types) } };
    },
    loss: ({ input, targets }, masks) =>
      spanLoss(model.logits(input, masks), targets, { rowOfToken: input.layout.rowOfToken, answerWeight }),
  };
}
