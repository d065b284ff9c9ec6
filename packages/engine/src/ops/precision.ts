import { execution } from '../execution.ts';
import { rawOp, toNative } from '../native/backend.ts';
import { DataType } from '../native/protos.ts';
import type { Tensor } from '../tfjs.ts';

/**
 * `x` in the type that matrix products take. They would cast it themselves; doing it at the end of a fused op, or once
 * for several products, saves a pass over memory. It has no gradient.
 */
export function forProduct(x: Tensor): Tensor {
  if (execution().precision === 'fp32' || toNative(x).dtype === DataType.bfloat16) return x;
  return rawOp('Cast', [x], { DstT: { type: DataType.bfloat16 } });
}
