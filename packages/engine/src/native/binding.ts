import { MedalistError } from '@medalist/core';
import { explainOutOfMemory } from '../memory.ts';
import { type Attrs, encodeAttr } from './protos.ts';

/** A tensor as TensorFlow holds it. Its `dtype` may be bfloat16 where tfjs believes float32. */
export interface NativeTensor {
  id: number;
  shape: number[];
  dtype: number;
}

export type HostValues = Float32Array | Int32Array | Uint8Array;

interface EncodedAttr {
  name: string;
  proto: Uint8Array;
}

/** tfjs-node-gpu's addon, with the functions that our patch adds. */
export interface Binding {
  createTensor(shape: number[], dtype: number, values: HostValues): number;
  deleteTensor(id: number): void;
  tensorDataSync(id: number): HostValues;
  executeOp(...args: [op: string, attrs: EncodedAttr[], inputIds: number[], outputCount: number]): NativeTensor[];
  inferShapes(...args: [op: string, attrs: EncodedAttr[], shapes: number[][], knownIds: number[]]): number[][];
  getOpDef(op: string): Uint8Array;
  addFunction(definition: Uint8Array): void;
  removeFunction(name: string): void;
  /** Such as `/job:localhost/replica:0/task:0/device:GPU:0`. */
  listDevices(): string[];
  isUsingGpuDevice(): boolean;
  getNumOfTensors(): number;
}

let loaded: Binding | undefined;

export function setBinding(addon: Binding): void {
  loaded = addon;
}

export function binding(): Binding {
  if (!loaded) throw new MedalistError('engine', 'TensorFlow is not loaded. Await startEngine() first.');
  return loaded;
}

/** Runs an op or a function. */
export function executeOp(...args: Parameters<Binding['executeOp']>): NativeTensor[] {
  try {
    return binding().executeOp(...args);
  } catch (error) {
    throw explainOutOfMemory(error);
  }
}

export function encodeAttrs(attrs: Attrs): EncodedAttr[] {
  return Object.entries(attrs).map(([name, value]) => ({ name, proto: encodeAttr(value) }));
}

export function isOnGpu(): boolean {
  return binding().isUsingGpuDevice();
}

/** The devices that can share a batch: the GPUs, or else the CPU's logical devices. The first holds the variables. */
export function trainingDevices(): string[] {
  const kind = isOnGpu() ? '/device:GPU:' : '/device:CPU:';
  return binding()
    .listDevices()
    .filter((name) => name.includes(kind));
}

/** How many tensors and variables TensorFlow holds for us: constant from step to step unless something leaks. */
export function nativeTensorCount(): number {
  return binding().getNumOfTensors();
}
