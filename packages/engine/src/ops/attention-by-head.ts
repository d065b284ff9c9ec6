import { at } from '@medalist/core';
import { rawOps } from '../native/backend.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { attention, type AttentionOperands } from './attention.ts';
import { localAttention } from './local-attention.ts';

/** Scores for all heads at once may take 128 MB. */
const MAX_PAIRS = 2 ** 25;

/** The context alone, for prediction. Long rows go one head at a time, so that only one head's scores are ever held. */
export function attentionContext(heads: AttentionOperands & { radius?: number | undefined }, keyBias: Tensor): Tensor {
  const { query, key, value, tables, radius } = heads;
  const [rows, headCount, length] = [at(query.shape, 0), at(query.shape, 1), at(query.shape, 2)];
  if (radius !== undefined || rows * headCount * length ** 2 <= MAX_PAIRS) {
    return localAttention(heads, keyBias, undefined).context;
  }
  const contexts: Tensor[] = [];
  for (let head = 0; head < headCount; head++) {
    // Tied to the head before, this one cannot start early.
    const own = rawOps('IdentityN', [
      ...[query, key, value].map((x) => tf.slice(x, [0, head], [-1, 1])),
      ...contexts.slice(-1),
    ]);
    const part = (table: Tensor) => (table.shape[0] === 1 ? table : tf.slice(table, head, 1));
    const ownTables = tables && {
      keys: part(tables.keys),
      values: tables.values,
      queries: tables.queries && part(tables.queries),
    };
    const operands = { query: at(own, 0), key: at(own, 1), value: at(own, 2), tables: ownTables };
    contexts.push(tf.tidy(() => attention(operands, keyBias, undefined).context));
  }
  return tf.concat(contexts, 1);
}
