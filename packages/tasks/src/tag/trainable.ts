// A tagger and its windows, as the training loop takes them.
import { at, type Random } from '@medalist/core';
import { tf } from '@medalist/engine';
import type { EncoderInput, TokenIds } from '@medalist/models';
import { sequenceOf, type Sequences, type Trainable } from '@medalist/train';
import { learningWeights } from '../fine-tuning.ts';
import { type Donors, maskPieces, spellingOf, swapEntities, wholeEntities, type Word } from './augment.ts';
import { type PieceTargets, tagLoss } from './loss.ts';
import type { FedWindows, TagModel } from './model.ts';
import type { ClassCounts, TagRow } from './rows.ts';
import type { TagSettings } from './settings.ts';
import { forEachWord } from './windows.ts';

/** All ids are those of the model's own table. */
interface Parts extends FedWindows {
  sequences: Sequences;
  rows: readonly TagRow[];
  classes: ClassCounts;
  settings: TagSettings;
  trainWindows: readonly number[];
  maskId: number;
  /** The classes to swap. One with no donors here takes those of the training windows. */
  swaps: Donors;
}

function wordsOf({ list, rows, sequences }: Parts, index: number): Word[] {
  const window = at(list.windows, index);
  const document = at(rows, window.row);
  const { labels, wordEnds } = document;
  if (!labels) throw new Error(`${document.name} has no labels to train on.`);
  const ids = sequenceOf(sequences, index).ids.subarray(list.frame.before.length);
  const words: Word[] = [];
  forEachWord(document, window, (word, start, end) => {
    const label = at(labels.classes, word);
    words.push({
      ...{ label, ids: ids.subarray(start, end), begins: labels.begins[word] === 1 },
      share: (end - start) / (at(wordEnds, word) - (wordEnds[word - 1] ?? 0)),
      ends: label > 0 && (labels.classes[word + 1] !== label || labels.begins[word + 1] === 1),
    });
  });
  return words;
}

/** Each distinct entity once, so that a frequent name is no likelier than a rare one. */
function findDonors(parts: Parts): Donors {
  const found = new Map(Array.from(parts.swaps.keys(), (label) => [label, new Map<string, Word[]>()]));
  for (const index of parts.trainWindows) {
    const words = wordsOf(parts, index);
    for (const range of wholeEntities(words)) {
      const entity = words.slice(...range);
      found.get(at(entity, 0).label)?.set(spellingOf(entity), entity);
    }
  }
  return new Map(
    Array.from(parts.swaps, ([label, given]) => [
      label,
      given.length > 0 ? given : [...(found.get(label)?.values() ?? [])],
    ]),
  );
}

export function toTrainable(model: TagModel, parts: Parts): Trainable<{ input: EncoderInput; targets: PieceTargets }> {
  const { list, feed, rows, sequences, classes, settings, maskId } = parts;
  const { outsideWeight, lossPer, swapShare, maskPieces: chance } = settings;
  const { before, after } = list.frame;
  const documentOf = (index: number) => at(rows, at(list.windows, index).row);
  const weightOf = ({ label, share, ids }: Word) =>
    (label === 0 ? outsideWeight : 1) * (lossPer === 'word' ? share : ids.length);
  const windowWeights = new Map(
    parts.trainWindows.map((index) => [index, wordsOf(parts, index).reduce((sum, word) => sum + weightOf(word), 0)]),
  );
  const donors = swapShare > 0 ? findDonors(parts) : undefined;

  function augment(words: readonly Word[], random: Random): readonly Word[] {
    const swapped = donors ? swapEntities(words, { donors, swapShare }, random) : words;
    return chance > 0 ? maskPieces(swapped, { maskId, chance }, random) : swapped;
  }

  return {
    weights: learningWeights(model.weights, settings.frozenLayers),
    lengths: feed.lengths,
    // As in PyTorch, a weighted loss is divided by the sum of its weights.
    labelCounts: (indices) => [indices.reduce((sum, index) => sum + (windowWeights.get(index) ?? 0), 0)],
    describeRow: (index) => documentOf(index).name,
    collate(batch, random) {
      const { tokenCount } = at(batch.shapes, 0);
      const floats = () => new Float32Array(tokenCount);
      const [ids, labels] = [new Int32Array(tokenCount), new Int32Array(tokenCount)];
      const [weights, begins, isOpen] = [floats(), floats(), floats()];
      const tokens = new Map<number, TokenIds>();
      let end = 0;
      const append = (more: Int32Array) => ids.set(more, (end += more.length) - more.length);
      for (const index of batch.rows) {
        const [first, own] = [end, sequenceOf(sequences, index).ids];
        const open = documentOf(index).labels?.labelsUnscored === false;
        append(own.subarray(0, before.length));
        for (const word of augment(wordsOf(parts, index), random)) {
          const start = end;
          append(word.ids);
          labels.fill(word.label, start, end);
          weights.fill(weightOf(word) / word.ids.length, start, end);
          begins.fill(Number(word.begins), start, end);
          isOpen.fill(Number(open && word.label === 0), start, end);
        }
        append(own.subarray(own.length - after.length));
        tokens.set(index, { ids: ids.subarray(first, end), typeIds: [] });
      }
      return {
        input: at(
          feed.collate(batch, (given, { row }) => tokens.get(row) ?? given),
          0,
        ),
        targets: {
          classes: tf.tensor1d(labels, 'int32'),
          ...{ weights: tf.tensor1d(weights), begins: tf.tensor1d(begins), isOpen: tf.tensor1d(isOpen) },
        },
      };
    },
    loss: ({ input, targets }, masks) =>
      tf.reshape(tagLoss(model.logits(input, masks), targets, { ...classes, ...settings }), [1]),
  };
}
