import type { TensorContainer } from '@tensorflow/tfjs-core';
import { execution, withExecution } from '../execution.ts';
import { fromNative, toNative } from '../native/backend.ts';
import { binding, type NativeTensor } from '../native/binding.ts';
import { idOf } from '../native/dispatch.ts';
import { type Attrs, encodeFunction } from '../native/protos.ts';
import { tf } from '../tfjs.ts';
import { Variable } from '../variable.ts';
import { activeGraph, Graph, recordInto, type TensorSpec } from './graph.ts';
import { type Leaf, leavesOf, mapLeaves, withLeaves } from './tree.ts';

/** A tfjs function that runs as one TensorFlow function. */
export interface Recorded<Input, Output> {
  (input: Input): Output;
  /** Frees the recordings made so far. */
  dispose(): void;
}

interface Recording<Output> {
  name: string;
  isCompiled: boolean;
  isStateful: boolean;
  captured: readonly NativeTensor[];
  results: readonly TensorSpec[];
  /** The result of the recording run, kept for its structure. */
  output: Output;
}

/** Below this many elements, a fused op would not win back the tenth of a second that compiling it takes. */
const MIN_FUSED_ELEMENTS = 2 ** 16;

const nativeOf = (leaf: Leaf) => (leaf instanceof Variable ? leaf.handle : toNative(leaf));
const tidy = <Result>(body: () => Result) => tf.tidy(body as () => TensorContainer) as Result;

let recordingCount = 0;

function trace<Input, Output>(body: (input: Input) => Output, input: Input, isCompiled: boolean): Recording<Output> {
  const graph = new Graph(isCompiled);
  return recordInto(graph, () => {
    let recording!: Recording<Output>;
    tf.tidy(() => {
      const placeholders = leavesOf(input).map((leaf) => {
        const argument = graph.argument(nativeOf(leaf));
        return leaf instanceof Variable ? new Variable(argument) : fromNative(argument);
      });
      // XLA inlines whatever a compiled function calls.
      const output = withExecution(isCompiled ? { xla: 'off' } : {}, () => body(withLeaves(input, placeholders)));
      const results = leavesOf(output).map(nativeOf);
      const name = `${body.name || 'recorded'}_${recordingCount++}`;
      const definition = graph.toFunction(name, results);
      binding().addFunction(encodeFunction(definition));
      const isStateful = definition.signature.isStateful ?? false;
      recording = { name, isCompiled, isStateful, captured: graph.captured, results, output };
    });
    return recording;
  });
}

function call({ name, isCompiled, isStateful, results }: Recording<unknown>, args: NativeTensor[]): NativeTensor[] {
  const graph = activeGraph();
  // With no `config_proto` attribute TensorFlow skips its graph optimiser, which takes over half a second for each
  // shape and finds nothing to gain where the ops are already fused.
  if (!graph) return binding().executeOp(name, [], args.map(idOf), results.length);
  const attrs: Attrs = {
    f: { func: { name } },
    Tin: { list: { type: args.map(({ dtype }) => dtype) } },
    Tout: { list: { type: results.map(({ dtype }) => dtype) } },
    ...(isCompiled && { _XlaMustCompile: { b: true } }),
  };
  const outputs = results.map(({ dtype }, index) => ({ port: `output:${index}`, dtype }));
  return graph.add(
    { op: isStateful ? 'StatefulPartitionedCall' : 'PartitionedCall', attrs, inputs: args, outputs },
    results.map(({ shape }) => shape),
  );
}

function recorder<Input, Output>(
  body: (input: Input) => Output,
  modeOf: (input: Input) => 'inline' | 'graph' | 'compiled',
): Recorded<Input, Output> {
  const recordings = new Map<string, Recording<Output>>();
  function run(input: Input): Output {
    const mode = execution().replay ? modeOf(input) : 'inline';
    if (mode === 'inline') return tidy(() => body(input));
    const args: NativeTensor[] = [];
    const signature = mapLeaves(input, (leaf) => {
      const arg = nativeOf(leaf);
      args.push(arg);
      return [arg.dtype, arg.shape];
    });
    const key = JSON.stringify([execution(), signature]);
    const recording = recordings.get(key) ?? trace(body, input, mode === 'compiled');
    recordings.set(key, recording);
    return withLeaves(recording.output, call(recording, [...args, ...recording.captured]).map(fromNative));
  }
  function dispose(): void {
    for (const { name } of recordings.values()) binding().removeFunction(name);
    recordings.clear();
  }
  return Object.assign(run, { dispose });
}

/**
 * Records `body` the first time it sees each shape of input, and replays the recording from then on.
 *
 * The input is any nesting of arrays and objects. Its tensors and variables may differ from call to call; a change in
 * any other value, or in a shape, makes a new recording. Variables that `body` closes over stay live, and any other
 * tensor from outside becomes a constant. The caller disposes of the tensors returned.
 */
export function record<Input, Output>(body: (input: Input) => Output): Recorded<Input, Output> {
  return recorder(body, () => (execution().xla === 'whole' ? 'compiled' : 'graph'));
}

/**
 * Like `record`, for a run of element-wise ops that XLA should turn into one pass over memory. The result has no
 * gradient of its own: call it inside `withGradient`.
 */
export function fuse<Input, Output>(body: (input: Input) => Output): Recorded<Input, Output> {
  const isLarge = ({ shape }: Leaf) => tf.util.sizeFromShape(shape) >= MIN_FUSED_ELEMENTS;
  return recorder(body, (input) =>
    execution().xla === 'fused' && leavesOf(input).some(isLarge) ? 'compiled' : 'inline',
  );
}
