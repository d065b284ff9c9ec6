// From tfjs code to an ONNX graph that takes any batch and length.
//
// The code runs once, on tensors without values. An axis of any size is given a prime for its size, so the factors of
// a traced shape say how to compute that shape when the graph runs.
import { at, MedalistError } from '@medalist/core';
import { type Tensor, type TracedOp, type TracedTensor, traceOps, type Tracer } from '@medalist/engine';
import type { Weight } from '../weights.ts';
import type { OnnxGraph } from './onnx-graph.ts';
import { translateOp } from './ops.ts';

/** A product of two still fits TensorFlow's int32 sizes. */
const PRIMES = [4001, 4003, 4007, 4013, 4019, 4021, 4027, 4049, 4051, 4057, 4073, 4079, 4091, 4093];

const untranslatable = (cause: string) =>
  new MedalistError('model', `This network cannot be exported to ONNX: ${cause}. --format hf exports its encoder.`);

export class Translation {
  readonly graph: OnnxGraph;
  private readonly tracer: Tracer;
  private readonly names = new Map<number, string>();
  private readonly sizeOfPrime = new Map<number, string>();
  private readonly freePrimes: number[];

  constructor(graph: OnnxGraph, weights: readonly Weight[], tracer: Tracer) {
    this.graph = graph;
    this.tracer = tracer;
    this.freePrimes = PRIMES.filter((prime) => weights.every(({ shape }) => shape.every((size) => size % prime !== 0)));
    for (const { name, shape, variable } of weights) {
      this.names.set(variable.handle.id, graph.weight({ name, shape, read: () => variable.save() }));
    }
  }

  /** The number that stands for `size`, a scalar of the graph, in traced shapes. */
  axis(size: string): number {
    const prime = this.freePrimes.shift();
    if (prime === undefined) throw untranslatable('it has too many inputs');
    this.sizeOfPrime.set(prime, size);
    return prime;
  }

  /** A value of the graph as a tensor for tfjs code. Without a value, that code must not read it. */
  tensor(value: string | undefined, shape: number[], type: 'float32' | 'int32' = 'float32'): Tensor {
    const tensor = this.tracer.placeholder(shape, type);
    if (value !== undefined) this.names.set(this.tracer.describe(tensor).id, value);
    return tensor;
  }

  /** The opposite. */
  value(tensor: Tensor): string {
    return this.nameOf(this.tracer.describe(tensor));
  }

  nameOf({ id, shape, type, values }: TracedTensor): string {
    const { graph } = this;
    if (values && shape.some((size) => this.varies(size))) throw untranslatable('it has a constant as long as a batch');
    if (values && type === 'float32') return graph.floats(values, shape);
    if (values) return type === 'bool' ? graph.cast(graph.ints(values, shape), 'bool') : graph.ints(values, shape);
    const name = this.names.get(id);
    if (name === undefined) throw untranslatable('it reads a part of the layout that only the engine has');
    return name;
  }

  varies(size: number): boolean {
    return this.factorsOf(size).length > 0;
  }

  /** A traced shape as a list of the graph. */
  shape(sizes: readonly number[]): string {
    const { graph } = this;
    const parts = sizes.map((size) => {
      const primes = this.factorsOf(size);
      const rest = graph.ints([primes.reduce((quotient, prime) => quotient / prime, size)]);
      return primes.reduce((product, prime) => graph.op('Mul', [product, this.sizeOfPrime.get(prime) ?? '']), rest);
    });
    return graph.op('Concat', parts, { axis: 0 });
  }

  reshape(value: string, sizes: readonly number[]): string {
    const fixed = sizes.map((size) => (this.varies(size) ? -1 : size));
    const isPlain = fixed.indexOf(-1) === fixed.lastIndexOf(-1);
    return this.graph.op('Reshape', [value, isPlain ? this.graph.ints(fixed) : this.shape(sizes)]);
  }

  add(call: TracedOp): void {
    const translated = translateOp(call, this);
    if (translated === undefined) throw untranslatable(`its use of TensorFlow's ${call.op} has no translation`);
    const values = [translated].flat();
    call.outputs.forEach(({ id }, index) => this.names.set(id, at(values, index)));
  }

  private factorsOf(size: number): number[] {
    const prime = [...this.sizeOfPrime.keys()].find((known) => size > 0 && size % known === 0);
    return prime === undefined ? [] : [prime, ...this.factorsOf(size / prime)];
  }
}

/** Adds to `graph` the ops of the tfjs code that `body` runs. That code may read `weights`. */
export function translate<Result>(
  graph: OnnxGraph,
  weights: readonly Weight[],
  body: (translation: Translation) => Result,
): Result {
  let translation: Translation;
  let result!: Result;
  traceOps(
    (op) => translation.add(op),
    (tracer) => {
      translation = new Translation(graph, weights, tracer);
      result = body(translation);
    },
  );
  return result;
}
