import { at } from '@medalist/core';
import { type Tensor, tf } from '../tfjs.ts';
import { type Binding, type HostValues, type NativeTensor, setBinding } from './binding.ts';
import { execute, read, release } from './dispatch.ts';
import { type Attrs, type AttrValue, DataType, shapeProto } from './protos.ts';

/** The parts of tfjs-node's backend that are public in JavaScript but not in its types. */
interface NodeBackend {
  binding: Binding;
  getInputTensorIds(tensors: Tensor[]): number[];
  createOutputTensor(tensor: NativeTensor): Tensor;
}

interface TfjsAttr {
  name: string;
  /** `TF_AttrType` of the C API. */
  type: number;
  value: string | number | boolean | number[];
}

const SCALAR_ATTR_FIELDS = ['s', 'i', 'f', 'b', 'type'];

function fromTfjsAttr({ type, value }: TfjsAttr): AttrValue {
  const field = SCALAR_ATTR_FIELDS[type];
  if (typeof value === 'string') return { s: Buffer.from(value) };
  if (field === undefined) return { shape: shapeProto(value as number[]) };
  return Array.isArray(value) ? { list: { [field]: value } } : { [field]: value };
}

/** Every native tensor that tfjs holds, by id. */
const held = new Map<number, NativeTensor>();

function heldTensor(id: number): NativeTensor {
  const tensor = held.get(id);
  if (!tensor) throw new Error(`Tensor ${id} is already disposed.`);
  return tensor;
}

/** Registers a tensor and describes it as tfjs should see it: tfjs has no bfloat16. */
function hold(tensor: NativeTensor): NativeTensor {
  held.set(tensor.id, tensor);
  return tensor.dtype === DataType.bfloat16 ? { ...tensor, dtype: DataType.float32 } : tensor;
}

const backend = () => tf.backend() as unknown as NodeBackend;

export function toNative(tensor: Tensor): NativeTensor {
  return heldTensor(at(backend().getInputTensorIds([tensor]), 0));
}

/** Hands a native tensor to tfjs, which then disposes of it. */
export function fromNative(tensor: NativeTensor): Tensor {
  return backend().createOutputTensor(hold(tensor));
}

/** Runs any TensorFlow op. It has no gradient until `withGradient` gives it one. */
export function rawOps(op: string, inputs: readonly Tensor[], attrs?: Attrs): Tensor[] {
  return execute(op, inputs.map(toNative), attrs).map(fromNative);
}

/** `rawOps` for an op with one output. */
export function rawOp(op: string, inputs: readonly Tensor[], attrs?: Attrs): Tensor {
  return at(rawOps(op, inputs, attrs), 0);
}

/** Routes every tfjs kernel through `execute`, which is where precision is chosen and recording happens. */
export function interceptBackend(): void {
  const addon = backend().binding;
  setBinding(addon);
  const overrides = {
    createTensor: (shape: number[], dtype: number, values: HostValues) =>
      hold({ id: addon.createTensor(shape, dtype, values), shape, dtype }).id,
    deleteTensor: (id: number) => {
      release(heldTensor(id));
      held.delete(id);
    },
    tensorDataSync: (id: number) => read(heldTensor(id)),
    executeOp: (op: string, attrs: TfjsAttr[], ids: number[]) =>
      execute(op, ids.map(heldTensor), Object.fromEntries(attrs.map((attr) => [attr.name, fromTfjsAttr(attr)]))).map(
        hold,
      ),
  };
  backend().binding = Object.create(addon, Object.getOwnPropertyDescriptors(overrides)) as Binding;
  replaceGatherKernel();
}

/** The stock kernel reads its indices back to check them, which cannot be recorded. Callers check ids on the host. */
function replaceGatherKernel(): void {
  tf.unregisterKernel(tf.GatherV2, 'tensorflow');
  tf.registerKernel({
    kernelName: tf.GatherV2,
    backendName: 'tensorflow',
    kernelFunc: ({ inputs, attrs }) => {
      const { x, indices } = inputs as { x: Tensor; indices: Tensor };
      const { axis, batchDims } = attrs as { axis: number; batchDims: number };
      return tf.tidy(() => rawOp('GatherV2', [x, indices, tf.scalar(axis, 'int32')], { batch_dims: { i: batchDims } }));
    },
  });
}
