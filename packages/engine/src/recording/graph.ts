import { at } from '@medalist/core';
import { binding, encodeAttrs, type NativeTensor } from '../native/binding.ts';
import { type Attrs, DataType, type FunctionDef, type NodeDef, shapeProto } from '../native/protos.ts';
import type { OpCall } from '../native/signature.ts';

/** Tensors of a recording have a shape and a type but no values. Their ids lie beyond the addon's 32 bits. */
const FIRST_SYMBOLIC_ID = 2 ** 32;
let nextSymbolicId = FIRST_SYMBOLIC_ID;

export function isSymbolic(tensor: NativeTensor): boolean {
  return tensor.id >= FIRST_SYMBOLIC_ID;
}

export type TensorSpec = Omit<NativeTensor, 'id'>;

/** Never inlined, so that every caller shares one compilation. */
const COMPILED: Attrs = { _XlaMustCompile: { b: true }, _noinline: { b: true } };

const isVariable = ({ dtype }: TensorSpec) => dtype === DataType.resource;

/** The body of a TensorFlow function, built op by op. No kernel runs: TensorFlow's shape functions give the shapes. */
export class Graph {
  /** Variables that the body uses without being given them. They follow the declared arguments. */
  readonly captured: NativeTensor[] = [];
  /** Functions that only this body calls, such as a loop's. They are freed with it. */
  readonly ownFunctions: string[] = [];
  private readonly args: NativeTensor[] = [];
  private readonly nodes: NodeDef[] = [];
  private readonly references = new Map<number, string>();
  private readonly constants = new Map<string, string>();
  private readonly lastUseOfVariable = new Map<number, string>();
  private readonly valueOfVariable = new Map<number, string>();

  /** Whether XLA compiles the function. */
  readonly isCompiled: boolean;
  /** Whether it takes the values of captured variables rather than their handles, so that any device can run it. */
  readonly isPortable: boolean;
  /** Where the next ops run, unless they use a variable. */
  device: string | undefined;

  constructor(isCompiled: boolean, isPortable = false) {
    this.isCompiled = isCompiled;
    this.isPortable = isPortable;
  }

  argument(spec: TensorSpec): NativeTensor {
    const tensor = { ...spec, id: nextSymbolicId++ };
    this.declare(tensor);
    return tensor;
  }

  add(call: OpCall, shapes: readonly number[][] = inferShapes(call)): NativeTensor[] {
    if (this.isPortable && call.op === 'ReadVariableOp') return [this.valueOf(at(call.inputs, 0))];
    const inputs = call.inputs.map((input) => this.reference(input));
    const name = `n${this.nodes.length}`;
    // Nothing else orders the reads and writes of one variable.
    for (const { id } of call.inputs.filter(isVariable)) {
      const previous = this.lastUseOfVariable.get(id);
      if (previous) inputs.push(`^${previous}`);
      this.lastUseOfVariable.set(id, name);
    }
    const device = call.inputs.some(isVariable) ? undefined : this.device;
    this.nodes.push({ name, op: call.op, inputs, device, attrs: call.attrs });
    return call.outputs.map(({ port, dtype }, index) => {
      const output = { id: nextSymbolicId++, shape: at(shapes, index), dtype };
      this.references.set(output.id, `${name}:${port}`);
      return output;
    });
  }

  toFunction(name: string, results: readonly NativeTensor[]): FunctionDef {
    const returns = Object.fromEntries(results.map((result, index) => [`result${index}`, this.reference(result)]));
    // A write that no result depends on is dropped unless it is a control output.
    const effects = [...new Set(this.lastUseOfVariable.values())];
    const shapes = this.args.flatMap((arg, index) =>
      isVariable(arg) ? [] : [[index, { attrs: { _output_shapes: { list: { shape: [shapeProto(arg.shape)] } } } }]],
    );
    return {
      signature: {
        name,
        inputs: this.args.map(({ dtype }, index) => ({ name: `arg${index}`, type: dtype })),
        outputs: results.map(({ dtype }, index) => ({ name: `result${index}`, type: dtype })),
        isStateful: effects.length > 0,
        controlOutputs: effects,
      },
      nodes: this.nodes,
      returns,
      attrs: this.isCompiled ? COMPILED : {},
      controlReturns: Object.fromEntries(effects.map((node) => [node, node])),
      argAttrs: Object.fromEntries(shapes) as FunctionDef['argAttrs'],
    };
  }

  private declare(tensor: NativeTensor): string {
    const name = `arg${this.args.length}`;
    this.args.push(tensor);
    this.references.set(tensor.id, name);
    return name;
  }

  private valueOf(variable: NativeTensor): NativeTensor {
    const value = { id: nextSymbolicId++, shape: variable.shape, dtype: DataType.float32 };
    const known = this.valueOfVariable.get(variable.id);
    if (known) this.references.set(value.id, known);
    else {
      this.captured.push(variable);
      this.valueOfVariable.set(variable.id, this.declare(value));
    }
    return value;
  }

  private reference(tensor: NativeTensor): string {
    const known = this.references.get(tensor.id);
    if (known) return known;
    if (isSymbolic(tensor)) throw new Error('A recorded function uses a tensor of another one. Pass it as an input.');
    if (!isVariable(tensor)) return this.constant(tensor);
    if (this.isPortable) throw new Error('A function that runs on several devices can only read variables.');
    this.captured.push(tensor);
    return this.declare(tensor);
  }

  private constant({ id, shape, dtype }: NativeTensor): string {
    const values = binding().tensorDataSync(id);
    const content = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
    const key = `${dtype} ${shape.join()} ${content.toString('latin1')}`;
    let reference = this.constants.get(key);
    if (!reference) {
      const name = `n${this.nodes.length}`;
      const value = { tensor: { dtype, shape: shapeProto(shape), content } };
      this.nodes.push({ name, op: 'Const', inputs: [], attrs: { dtype: { type: dtype }, value } });
      reference = `${name}:output:0`;
      this.constants.set(key, reference);
    }
    return reference;
  }
}

function inferShapes({ op, attrs, inputs, outputs }: OpCall): number[][] {
  if (outputs.length === 0) return [];
  // A variable's handle carries the shape of its value.
  if (op === 'ReadVariableOp') return [at(inputs, 0).shape];
  const shapes = binding().inferShapes(
    op,
    encodeAttrs(attrs),
    inputs.map(({ shape }) => shape),
    inputs.map((input) => (isSymbolic(input) || isVariable(input) ? -1 : input.id)),
  );
  if (shapes.flat().includes(-1)) throw new Error(`${op} cannot be recorded: its shape depends on its input's values.`);
  return shapes;
}

let active: Graph | undefined;

export function activeGraph(): Graph | undefined {
  return active;
}

/** Sends the ops of `body` to `graph`. */
export function recordInto<Result>(graph: Graph, body: () => Result): Result {
  const outer = active;
  active = graph;
  try {
    return body();
  } finally {
    active = outer;
  }
}
