import { at } from '@medalist/core';
import { execution } from '../execution.ts';
import { withGradient } from '../gradients.ts';
import { rawOp } from '../native/backend.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { forProduct } from './precision.ts';

/** oneDNN's `sgemm` reads its operands where they lie, unpacked, once 1 / rows + 1 / columns of the result reach this. */
const UNPACKED_FROM = 0.0038;

/**
 * The transpose of upstream [rows, out] times x [rows, in]. Read unpacked, rows of a multiple of 256 floats evict each
 * other from the cache, at up to half the speed. The batched op packs them, but is slower on other shapes.
 */
export function weightGradient(upstream: Tensor, x: Tensor): Tensor {
  const widths = [at(upstream.shape, 1), at(x.shape, 1)];
  const isUnpacked = execution().precision === 'fp32' && 1 / at(widths, 0) + 1 / at(widths, 1) >= UNPACKED_FROM;
  return isUnpacked && widths.some((width) => width % 256 === 0)
    ? rawOp('BatchMatMulV2', [upstream, x], { adj_x: { b: true } })
    : rawOp('MatMul', [upstream, x], { transpose_a: { b: true } });
}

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
      return [rawOp('MatMul', [dy, saved.weight]), weightGradient(dy, saved.x)];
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
