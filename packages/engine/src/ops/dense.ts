import { at } from '@medalist/core';
import { withGradient } from '../gradients.ts';
import { rawOp } from '../native/backend.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { forProduct } from './precision.ts';

/** x [rows, in] times the transpose of weight [out, in], which is PyTorch's layout. */
export function project(x: Tensor, weight: Tensor): Tensor {
  return withGradient(
    [x, weight],
    () => {
      const saved = { x: forProduct(x), weight: forProduct(weight) };
      return { value: rawOp('MatMul', [saved.x, saved.weight], { transpose_b: { b: true } }), saved };
    },
    (upstream, saved) => {
      const dy = forProduct(upstream);
      return [rawOp('MatMul', [dy, saved.weight]), rawOp('MatMul', [dy, saved.x], { transpose_a: { b: true } })];
    },
  );
}

/** [rows, width] -> [width]. Outside XLA, `Sum` over the first axis is four times slower than this. */
export function sumRows(x: Tensor): Tensor {
  return rawOp('BiasAddGrad', [x]);
}

/** x [rows, width] + bias [width]. */
export function addBias(x: Tensor, bias: Tensor): Tensor {
  return withGradient(
    [x, bias],
    () => ({ value: rawOp('BiasAdd', [x, bias]), saved: undefined }),
    (upstream) => [upstream, sumRows(upstream)],
  );
}

/** The rows of `table` at int32 `indices` of any shape. The caller has checked that they are in range. */
export function gatherRows(table: Tensor, indices: Tensor): Tensor {
  const rowCount = at(table.shape, 0);
  return withGradient(
    [table],
    () => ({ value: tf.gather(table, indices), saved: indices }),
    (upstream, saved) => [rawOp('UnsortedSegmentSum', [upstream, saved, tf.scalar(rowCount, 'int32')])],
  );
}
