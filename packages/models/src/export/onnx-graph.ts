// An ONNX graph, built op by op. Values are known by their names, and every integer is int64.
import { at } from '@medalist/core';

/** ONNX's numbers for them. */
export const ELEMENT_TYPES = { float32: 1, int32: 6, int64: 7, bool: 9 } as const;
export type ElementType = keyof typeof ELEMENT_TYPES;

/** A number is a float32 scalar. */
export type Operand = string | number;
/** Numbers are integers. */
export type Attributes = Record<string, string | number | readonly number[]>;

export interface OnnxNode {
  type: string;
  inputs: string[];
  outputs: string[];
  attributes: Attributes;
}

export interface Initializer {
  name: string;
  type: 'float32' | 'int64';
  shape: readonly number[];
  /** Called once, as the file is written. */
  read(): Float32Array | BigInt64Array;
}

/** An input or an output. An axis of any size has a name. */
export interface Port {
  name: string;
  type: ElementType;
  shape: readonly (number | string)[];
}

export class OnnxGraph {
  readonly inputs: Port[] = [];
  readonly outputs: Port[] = [];
  private readonly nodes: OnnxNode[] = [];
  private readonly initializers = new Map<string, Initializer>();
  private readonly constants = new Map<string, string>();

  input(port: Port): string {
    this.inputs.push(port);
    return port.name;
  }

  output(name: string, value: string, shape: Port['shape']): void {
    this.outputs.push({ name, type: 'float32', shape });
    this.nodes.push({ type: 'Identity', inputs: [value], outputs: [name], attributes: {} });
  }

  op(type: string, operands: readonly Operand[], attributes: Attributes = {}): string {
    return at(this.add({ type, operands, attributes }, 1), 0);
  }

  split(value: string, sizes: readonly number[], axis: number): string[] {
    return this.add({ type: 'Split', operands: [value, this.ints(sizes)], attributes: { axis } }, sizes.length);
  }

  cast(value: string, type: ElementType): string {
    return this.op('Cast', [value], { to: ELEMENT_TYPES[type] });
  }

  unsqueeze(value: string, ...axes: number[]): string {
    return this.op('Unsqueeze', [value, this.ints(axes)]);
  }

  /** Along one axis, which it keeps. */
  sum(value: string, axis: number): string {
    return this.op('ReduceSum', [value, this.ints([axis])]);
  }

  slice(value: string, { axis, from, to }: Record<'axis' | 'from' | 'to', number>): string {
    return this.op('Slice', [value, ...[from, to, axis].map((bound) => this.ints([bound]))]);
  }

  /** The length of one axis, as a scalar. */
  size(value: string, axis: number): string {
    return this.op('Gather', [this.op('Shape', [value]), this.ints(axis)]);
  }

  /** From 0 up to a scalar. */
  range(count: string): string {
    return this.op('Range', [this.ints(0), count, this.ints(1)]);
  }

  ints(values: number | ArrayLike<number>, shape = shapeOf(values)): string {
    return this.constant('int64', BigInt64Array.from(listOf(values), BigInt), shape);
  }

  floats(values: number | ArrayLike<number>, shape = shapeOf(values)): string {
    return this.constant('float32', Float32Array.from(listOf(values)), shape);
  }

  weight(source: Omit<Initializer, 'type'>): string {
    this.initializers.set(source.name, { ...source, type: 'float32' });
    return source.name;
  }

  /** What the outputs depend on, which leaves out the heads that only train. */
  needed(): { nodes: OnnxNode[]; initializers: Initializer[] } {
    const names = new Set(this.outputs.map(({ name }) => name));
    const nodes = this.nodes.toReversed().filter(({ inputs, outputs }) => {
      if (!outputs.some((name) => names.has(name))) return false;
      for (const name of inputs) names.add(name);
      return true;
    });
    return {
      nodes: nodes.reverse(),
      initializers: [...this.initializers.values()].filter(({ name }) => names.has(name)),
    };
  }

  private add(call: { type: string; operands: readonly Operand[]; attributes: Attributes }, count: number): string[] {
    const { type, operands, attributes } = call;
    const inputs = operands.map((operand) => (typeof operand === 'number' ? this.floats(operand) : operand));
    const outputs = Array.from({ length: count }, (_, index) => `${type}_${this.nodes.length}_${index}`);
    this.nodes.push({ type, inputs, outputs, attributes });
    return outputs;
  }

  private constant(
    type: Initializer['type'],
    values: ReturnType<Initializer['read']>,
    shape: readonly number[],
  ): string {
    const key = `${type} ${shape.join()} ${Buffer.from(values.buffer).toString('latin1')}`;
    const name = this.constants.get(key) ?? `constant_${this.constants.size}`;
    this.constants.set(key, name);
    this.initializers.set(name, { name, type, shape, read: () => values });
    return name;
  }
}

const listOf = (values: number | ArrayLike<number>) => (typeof values === 'number' ? [values] : Array.from(values));
const shapeOf = (values: number | ArrayLike<number>) => (typeof values === 'number' ? [] : [values.length]);
