// Heads that differ from one group of rows to another, such as the answers to one question.
import { at } from '@medalist/core';
import { tf } from '@medalist/engine';
import { createLinear, linear, within } from '@medalist/models';
import { withDropout } from '../classifier.ts';
import { type ClassifyNetwork, pool, readsOf } from './network.ts';

/** Each group's layer is as large as the shared one, and a few rows would only overfit it. */
const MAX_GROUPS = 64;
const MIN_GROUP_ROWS = 20;

/** The groups that get a layer of their own: the largest among the training rows. '' is no group. */
export function chooseGroups(groups: readonly string[] | undefined, trainRows: readonly number[]): string[] {
  if (!groups) return [];
  const counts = new Map<string, number>();
  for (const row of trainRows) counts.set(at(groups, row), (counts.get(at(groups, row)) ?? 0) + 1);
  return [...counts]
    .filter(([name, rows]) => name !== '' && rows >= MIN_GROUP_ROWS)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_GROUPS)
    .map(([name]) => name);
}

/**
 * One encoder under a linear layer that all rows share, plus one for the row's group, which starts at zero. The same
 * words can then mean another label in each group, which the encoder alone takes many steps to learn. A row of any
 * other group has the shared layer only.
 */
export const groupedNetwork: ClassifyNetwork = {
  reads: (pooling) => [readsOf(pooling)],
  createHead(scope, options) {
    const { config, pooling, classifierInit, labelCount, featureCount, groupCount } = options;
    const layer = (name: string, copies: number, startsAtZero: boolean) =>
      createLinear({ ...within(scope, name), startsAtZero }, config.hiddenWidth + featureCount, copies * labelCount);
    const shared = layer('shared', 1, classifierInit === 'zeros');
    const own = groupCount > 0 ? layer('groups', groupCount, true) : undefined;
    return ({ encoded, features, groups, masks }) => {
      const classify = withDropout(scope.name, options, (vector) => {
        if (!own || !groups) return linear(shared, vector);
        const ofEveryGroup = tf.reshape(linear(own, vector), [-1, groupCount, labelCount]);
        return tf.add(linear(shared, vector), tf.sum(tf.mul(ofEveryGroup, tf.expandDims(groups, 2)), 1));
      });
      const rows = pool(at(encoded, 0), pooling);
      const logits = classify(rows, features, masks);
      return { logits, trained: [{ logits, weight: 1 }], vectors: { rows } };
    };
  },
};
