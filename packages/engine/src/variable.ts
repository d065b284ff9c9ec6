import { at } from '@medalist/core';
import { fromNative, toNative } from './native/backend.ts';
import type { NativeTensor } from './native/binding.ts';
import { execute, release } from './native/dispatch.ts';
import { DataType, shapeProto } from './native/protos.ts';
import { computeValues, type Tensor, tf } from './tfjs.ts';

/** TensorFlow frees a variable of this name with its last handle, and never shares it. */
const ANONYMOUS = Buffer.from('cd2c89b7-88b7-44c8-ad83-06c2a9158347');
const FLOAT32 = { dtype: { type: DataType.float32 } };

/** Float32 state on the device that every recording shares: a weight, or an optimiser's moment. */
export class Variable {
  readonly handle: NativeTensor;
  /** While gradients are taken, the one tensor that stands for this variable on the tape. */
  watched: Tensor | undefined;

  constructor(handle: NativeTensor) {
    this.handle = handle;
  }

  /** A new variable, of zeros unless `values` are given. The caller disposes of it. */
  static create(shape: readonly number[], values?: Float32Array): Variable {
    const attrs = { ...FLOAT32, shape: { shape: shapeProto(shape) }, shared_name: { s: ANONYMOUS } };
    const variable = new Variable({ ...at(execute('VarHandleOp', [], attrs), 0), shape: [...shape] });
    if (values) variable.load(values);
    else tf.tidy(() => variable.assign(tf.fill([...shape], 0)));
    return variable;
  }

  /** Runs one of TensorFlow's optimiser ops, which change their variables in place. */
  static update(op: string, variables: readonly Variable[], operands: readonly Tensor[]): void {
    execute(op, [...variables.map(({ handle }) => handle), ...operands.map(toNative)]);
  }

  get shape(): number[] {
    return this.handle.shape;
  }

  /** The current value. Call it inside `tf.tidy` or a recording, which disposes of the tensor. */
  value(): Tensor {
    return this.watched ?? fromNative(at(execute('ReadVariableOp', [this.handle], FLOAT32), 0));
  }

  assign(value: Tensor): void {
    if (!tf.util.arraysEqual(value.shape, this.shape)) {
      throw new Error(`Cannot assign shape [${value.shape.join()}] to a variable of shape [${this.shape.join()}].`);
    }
    execute('AssignVariableOp', [this.handle, toNative(value)]);
  }

  /** Copies values from the host. */
  load(values: Float32Array): void {
    tf.tidy(() => this.assign(tf.tensor(values, this.shape, 'float32')));
  }

  /** Copies the values to the host. */
  save(): Float32Array {
    return computeValues(() => this.value());
  }

  dispose(): void {
    release(this.handle);
  }
}
