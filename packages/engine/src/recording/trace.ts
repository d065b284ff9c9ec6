// A model's ops one by one, for translating it into another runtime's.
import { withExecution } from '../execution.ts';
import { fromNative, toNative } from '../native/backend.ts';
import type { HostValues, NativeTensor } from '../native/binding.ts';
import { read } from '../native/dispatch.ts';
import { type Attrs, DataType } from '../native/protos.ts';
import type { OpCall } from '../native/signature.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { Graph, isSymbolic, recordInto } from './graph.ts';

export interface TracedTensor {
  /** For a variable, that of its handle. */
  id: number;
  shape: number[];
  type: 'float32' | 'int32' | 'bool' | 'other';
  /** Only a constant has them. */
  values: HostValues | undefined;
}

export interface TracedOp {
  op: string;
  attrs: Attrs;
  inputs: TracedTensor[];
  outputs: TracedTensor[];
}

export interface Tracer {
  /** A tensor that has a shape and no values. */
  placeholder(shape: number[], type: 'float32' | 'int32'): Tensor;
  describe(tensor: Tensor): TracedTensor;
}

function traced(tensor: NativeTensor): TracedTensor {
  const type = (['float32', 'int32', 'bool'] as const).find((name) => DataType[name] === tensor.dtype) ?? 'other';
  const values = isSymbolic(tensor) || type === 'other' ? undefined : read(tensor);
  return { id: tensor.id, shape: tensor.shape, type, values };
}

/** Runs `body` in float32 on tensors without values, and tells `listen` of each TensorFlow op. No kernel runs. */
export function traceOps(listen: (op: TracedOp) => void, body: (tracer: Tracer) => void): void {
  const graph = new (class extends Graph {
    override add(call: OpCall, shapes?: readonly number[][]): NativeTensor[] {
      const outputs = super.add(call, shapes);
      listen({ op: call.op, attrs: call.attrs, inputs: call.inputs.map(traced), outputs: outputs.map(traced) });
      return outputs;
    }
  })(false);
  const tracer: Tracer = {
    placeholder: (shape, type) => fromNative(graph.argument({ shape, dtype: DataType[type] })),
    describe: (tensor) => traced(toNative(tensor)),
  };
  withExecution({ precision: 'fp32', xla: 'off', replay: false }, () =>
    recordInto(graph, () => tf.tidy(() => body(tracer))),
  );
}
