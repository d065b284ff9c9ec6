// TensorFlow's ops in ONNX's.
import { at } from '@medalist/core';
import type { TracedOp } from '@medalist/engine';
import type { Translation } from './translation.ts';

interface Call extends TracedOp {
  to: Translation;
  graph: Translation['graph'];
  /** An input, as a value of the graph. */
  x: (index: number) => string;
  /** An input that is a constant, such as a list of axes. */
  known: (index: number) => number[];
  /** Of the first output. */
  shape: number[];
}

/** Those that differ in name at most. */
const PLAIN = new Map([
  ...'Abs Add Cos Div Equal Erf Exp Greater Identity Less Log Mul Neg Pow Relu Sigmoid Sin Softplus Sqrt Sub Tanh'
    .split(' ')
    .map((name) => [name, name] as const),
  ...Object.entries({ AddV2: 'Add', BiasAdd: 'Add', AddN: 'Sum', RealDiv: 'Div', Maximum: 'Max', Minimum: 'Min' }),
  ...Object.entries({ Softmax: 'Softmax', LogSoftmax: 'LogSoftmax', ReadVariableOp: 'Identity' }),
]);

const reshape = ({ to, x, shape }: Call) => to.reshape(x(0), shape);
const keepsAxes = ({ attrs }: Call) => ({ keepdims: Number(attrs.keep_dims?.b ?? false) });
const reduction = (type: string) => (call: Call) =>
  call.graph.op(type, [call.x(0)], { axes: call.known(1), ...keepsAxes(call) });

function filled({ to, graph, shape, outputs }: Call, value: number): string {
  const scalar = at(outputs, 0).type === 'float32' ? graph.floats(value) : graph.ints(value);
  return graph.op('Expand', [scalar, to.shape(shape)]);
}

function batchProduct({ graph, x, inputs, attrs }: Call): string {
  const operands = [attrs.adj_x, attrs.adj_y].map((swaps, index) => {
    const axes = [...at(inputs, index).shape.keys()];
    return swaps?.b
      ? graph.op('Transpose', [x(index)], { perm: [...axes.splice(0, axes.length - 2), ...axes.reverse()] })
      : x(index);
  });
  return graph.op('MatMul', operands);
}

function slice({ to, graph, x, known, inputs, shape }: Call): string | undefined {
  const whole = at(inputs, 0).shape;
  const starts = known(1);
  const cut = [...shape.keys()].filter((axis) => shape[axis] !== whole[axis]);
  // Of an axis of any size, only the first item is sure to be there.
  if (cut.some((axis) => to.varies(at(whole, axis)) && at(starts, axis) + at(shape, axis) > 1)) return undefined;
  return cut.reduce(
    (value, axis) => graph.slice(value, { axis, from: at(starts, axis), to: at(starts, axis) + at(shape, axis) }),
    x(0),
  );
}

function reverse({ graph, x, known }: Call): string {
  const axes = known(1);
  const [starts, ends] = [axes.map(() => -1), axes.map(() => Number.MIN_SAFE_INTEGER)];
  return graph.op('Slice', [x(0), ...[starts, ends, axes, starts].map((list) => graph.ints(list))]);
}

function split({ to, graph, x, known, outputs }: Call): string[] | undefined {
  const axis = at(known(2), 0);
  const sizes = outputs.map(({ shape }) => shape.at(axis) ?? 0);
  return sizes.some((size) => to.varies(size)) ? undefined : graph.split(x(0), sizes, axis);
}

function concat({ graph, x, known, inputs }: Call): string {
  const parts = inputs.slice(0, -1).map((_, index) => x(index));
  return graph.op('Concat', parts, { axis: at(known(parts.length), 0) });
}

/** Undefined where this use of the op has no translation. */
const OTHERS: Record<string, (call: Call) => string | string[] | undefined> = {
  Reshape: reshape,
  ExpandDims: reshape,
  // In these forms, ONNX Runtime recognises a layer norm and fuses it.
  Square: ({ graph, x }) => graph.op('Pow', [x(0), 2]),
  Rsqrt: ({ graph, x }) => graph.op('Div', [1, graph.op('Sqrt', [x(0)])]),
  Cast({ graph, x, outputs }) {
    const { type } = at(outputs, 0);
    return type === 'other' ? undefined : graph.cast(x(0), type === 'int32' ? 'int64' : type);
  },
  MatMul: ({ graph, x, attrs }) =>
    graph.op('Gemm', [x(0), x(1)], { transA: Number(attrs.transpose_a?.b), transB: Number(attrs.transpose_b?.b) }),
  BatchMatMul: batchProduct,
  BatchMatMulV2: batchProduct,
  Transpose: ({ graph, x, known }) => graph.op('Transpose', [x(0)], { perm: known(1) }),
  GatherV2: ({ graph, x, known, attrs }) =>
    attrs.batch_dims?.i ? undefined : graph.op('Gather', [x(0), x(1)], { axis: at(known(2), 0) }),
  Sum: (call) => call.graph.op('ReduceSum', [call.x(0), call.x(1)], { ...keepsAxes(call), noop_with_empty_axes: 1 }),
  Mean: reduction('ReduceMean'),
  Max: reduction('ReduceMax'),
  Fill: (call) => filled(call, at(call.known(1), 0)),
  ZerosLike: (call) => filled(call, 0),
  OnesLike: (call) => filled(call, 1),
  Slice: slice,
  ReverseV2: reverse,
  SplitV: split,
  ConcatV2: concat,
};

/** The values of the op's outputs, or undefined if it has no translation. */
export function translateOp(traced: TracedOp, to: Translation): string | string[] | undefined {
  const { op, inputs, outputs } = traced;
  const { graph } = to;
  const x = (index: number) => to.nameOf(at(inputs, index));
  const plain = PLAIN.get(op);
  if (plain === 'Identity') return x(0);
  if (plain) return graph.op(plain, [...inputs.keys()].map(x));
  function known(index: number): number[] {
    const { values } = at(inputs, index);
    if (!values) throw new Error(`Input ${index} of ${op} is no constant.`);
    return Array.from(values);
  }
  return OTHERS[op]?.({ ...traced, to, graph, x, known, shape: outputs[0]?.shape ?? [] });
}
