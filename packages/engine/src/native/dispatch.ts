import { at } from '@medalist/core';
import { execution } from '../execution.ts';
import { activeGraph, isSymbolic } from '../recording/graph.ts';
import { binding, encodeAttrs, executeOp, type HostValues, type NativeTensor } from './binding.ts';
import { type Attrs, DataType } from './protos.ts';
import { resolveCall } from './signature.ts';

const MATRIX_PRODUCTS = new Set(['MatMul', 'BatchMatMulV2']);
const MOVES_ONLY = new Set([
  'Cast',
  'ConcatV2',
  'GatherV2',
  'Pack',
  'Reshape',
  'Slice',
  'SplitV',
  'Transpose',
  'Unpack',
]);

const isFloat = ({ dtype }: NativeTensor) => dtype === DataType.float32 || dtype === DataType.bfloat16;

/**
 * Mixed precision: matrix products and their biases take bfloat16, ops that only move values leave it alone, and all
 * other arithmetic is float32, so sums, norms, losses and updates never lose bits.
 */
function takesBfloat16(op: string, inputs: readonly NativeTensor[]): boolean {
  if (MATRIX_PRODUCTS.has(op)) return execution().precision === 'bf16';
  if (op === 'BiasAdd') return at(inputs, 0).dtype === DataType.bfloat16;
  return MOVES_ONLY.has(op) && inputs.every(({ dtype }) => dtype !== DataType.float32);
}

/** Runs a TensorFlow op now, or adds it to the graph being recorded. The caller releases the outputs. */
export function execute(op: string, inputs: readonly NativeTensor[], attrs: Attrs = {}): NativeTensor[] {
  const floatType = takesBfloat16(op, inputs) ? DataType.bfloat16 : DataType.float32;
  const operands = inputs.map((input) =>
    isFloat(input) && input.dtype !== floatType ? cast(input, floatType) : input,
  );
  try {
    const call = resolveCall(op, operands, attrs);
    const graph = activeGraph();
    if (graph) return graph.add(call);
    return executeOp(op, encodeAttrs(call.attrs), operands.map(idOf), call.outputs.length);
  } finally {
    operands.filter((operand) => !inputs.includes(operand)).forEach(release);
  }
}

function cast(tensor: NativeTensor, dtype: number): NativeTensor {
  return at(execute('Cast', [tensor], { DstT: { type: dtype } }), 0);
}

/** The id of a tensor that holds values. */
export function idOf(tensor: NativeTensor): number {
  if (isSymbolic(tensor)) {
    throw new Error(
      'A tensor of a recording has no values: reading it would freeze one result into every replay. ' +
        'Return it from the recorded function and read it there.',
    );
  }
  return tensor.id;
}

export function read(tensor: NativeTensor): HostValues {
  const id = idOf(tensor);
  if (tensor.dtype !== DataType.bfloat16) return binding().tensorDataSync(id);
  const wide = cast(tensor, DataType.float32);
  try {
    return read(wide);
  } finally {
    release(wide);
  }
}

export function release(tensor: NativeTensor): void {
  if (!isSymbolic(tensor)) binding().deleteTensor(tensor.id);
}
