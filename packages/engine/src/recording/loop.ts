import { at } from '@medalist/core';
import { fromNative, toNative } from '../native/backend.ts';
import { binding, type NativeTensor } from '../native/binding.ts';
import { type Attrs, DataType, encodeFunction, shapeProto } from '../native/protos.ts';
import { resolveCall } from '../native/signature.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { Graph, recordInto, type TensorSpec } from './graph.ts';

/** A loop over flat lists of tensors. */
export interface Loop {
  stepCount: number;
  isReversed: boolean;
  state: Tensor[];
  /** Passed to every step unchanged. */
  fixed: Tensor[];
  step: (index: Tensor, state: Tensor[], fixed: Tensor[]) => LoopResult;
}

/** Of one step, or of the whole loop: then the last state, and each output stacked by step index. */
export interface LoopResult {
  state: Tensor[];
  outputs: Tensor[];
}

/** Outputs collect in tensor lists, which take a step's item without copying the others. */
const LIST: TensorSpec = { shape: [], dtype: DataType.variant };

const int = (value: number | number[]) => toNative(tf.tensor(value, undefined, 'int32'));

let functionCount = 0;

/** Adds a function that lives as long as `owner`. `build` declares its arguments and returns its results. */
function define(owner: Graph, build: (graph: Graph) => NativeTensor[]): { name: string } {
  const graph = new Graph(false);
  const name = `loop_${functionCount++}`;
  recordInto(graph, () =>
    tf.tidy(() => {
      const definition = graph.toFunction(name, build(graph));
      if (graph.captured.length > 0) throw new Error("A loop's step reads a variable. Pass its value as an input.");
      binding().addFunction(encodeFunction(definition));
    }),
  );
  owner.ownFunctions.push(name, ...graph.ownFunctions);
  return { name };
}

/** Writes a loop into `graph` as one `StatelessWhile`, whose variables are: counter, state, fixed inputs, lists. */
export function recordLoop(graph: Graph, { stepCount, isReversed, state, fixed, step }: Loop): LoopResult {
  const inputs = [int(0), ...[...state, ...fixed].map(toNative)];
  let items: TensorSpec[] = [];

  const body = define(graph, (inner) => {
    const args = inputs.map((input) => fromNative(inner.argument(input)));
    const counter = at(args, 0);
    const index = isReversed ? tf.sub(tf.scalar(stepCount - 1, 'int32'), counter) : counter;
    const passed = args.slice(1 + state.length);
    const next = step(index, args.slice(1, 1 + state.length), passed);
    const outputs = next.outputs.map(toNative);
    items = outputs;
    const lists = outputs.flatMap((output) =>
      inner.add(resolveCall('TensorListSetItem', [inner.argument(LIST), toNative(index), output], {}), [[]]),
    );
    return [...[tf.add(counter, tf.scalar(1, 'int32')), ...next.state, ...passed].map(toNative), ...lists];
  });

  const itemType = ({ dtype }: TensorSpec): Attrs => ({ element_dtype: { type: dtype } });
  const lists = items.flatMap((item) =>
    graph.add(resolveCall('TensorListReserve', [int(item.shape), int(stepCount)], itemType(item)), [[]]),
  );
  const variables = [...inputs, ...lists];
  const cond = define(graph, (inner) => {
    const args = variables.map((variable) => inner.argument(variable));
    return [toNative(tf.less(fromNative(at(args, 0)), tf.scalar(stepCount, 'int32')))];
  });

  const shapes = variables.map(({ shape }) => shape);
  const attrs = {
    cond: { func: cond },
    body: { func: body },
    output_shapes: { list: { shape: shapes.map(shapeProto) } },
  };
  const call = resolveCall('StatelessWhile', variables, attrs);
  // Left as a function call, each step would copy the lists.
  call.attrs._lower_using_switch_merge = { b: !graph.isCompiled };
  const results = graph.add(call, shapes);

  const stacks = items.flatMap((item, index) => {
    const operands = [at(results, inputs.length + index), int(item.shape)];
    const stack = resolveCall('TensorListStack', operands, { ...itemType(item), num_elements: { i: stepCount } });
    return graph.add(stack, [[stepCount, ...item.shape]]);
  });
  return { state: results.slice(1, 1 + state.length).map(fromNative), outputs: stacks.map(fromNative) };
}
