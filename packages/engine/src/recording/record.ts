import type { TensorContainer } from '@tensorflow/tfjs-core';
import { at } from '@medalist/core';
import { execution, withExecution } from '../execution.ts';
import { fromNative, rawOp, toNative } from '../native/backend.ts';
import { binding, executeOp, type NativeTensor } from '../native/binding.ts';
import { idOf, release } from '../native/dispatch.ts';
import { type Attrs, encodeFunction } from '../native/protos.ts';
import { type Tensor, tf } from '../tfjs.ts';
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
  args: readonly TensorSpec[];
  captured: readonly NativeTensor[];
  ownFunctions: readonly string[];
  results: readonly TensorSpec[];
  /** The result of the recording run, kept for its structure. */
  output: Output;
}

/** Below this many elements, a fused op would not win back the tenth of a second that compiling it takes. */
const MIN_FUSED_ELEMENTS = 2 ** 16;

const nativeOf = (leaf: Leaf) => (leaf instanceof Variable ? leaf.handle : toNative(leaf));
const tidy = <Result>(body: () => Result) => tf.tidy(body as () => TensorContainer) as Result;

let recordingCount = 0;

function trace<Input, Output>(body: (input: Input) => Output, input: Input, graph: Graph): Recording<Output> {
  const { isCompiled } = graph;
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
      const args = leavesOf(input).map(nativeOf);
      const { captured, ownFunctions } = graph;
      recording = { name, isCompiled, isStateful, args, captured, ownFunctions, results, output };
    });
    return recording;
  });
}

function call({ name, isCompiled, isStateful, results }: Recording<unknown>, args: NativeTensor[]): NativeTensor[] {
  const graph = activeGraph();
  // With no `config_proto` attribute TensorFlow skips its graph optimiser, which takes over half a second for each
  // shape and finds nothing to gain where the ops are already fused.
  if (!graph) return executeOp(name, [], args.map(idOf), results.length);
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

/** Fused ops that the recording in progress is the first to use. */
const uncompiled: Recording<unknown>[] = [];

/**
 * XLA compiles an op on its first call, and in a model each op waits for the one before. Called on zeros instead, they
 * compile side by side.
 */
function compileTogether(recordings: readonly Recording<unknown>[]): void {
  if (recordings.length < 2) return;
  const zeros = ({ shape, dtype }: TensorSpec) => rawOp('Cast', [tf.fill(shape, 0)], { DstT: { type: dtype } });
  const callAll = (inputs: Tensor[][]) =>
    recordings.flatMap((recording, index) => call(recording, at(inputs, index).map(toNative)).map(fromNative));
  tf.tidy(() => {
    // As arguments, or TensorFlow would fold the calls into constants one by one.
    const inputs = recordings.map(({ args }) => args.map(zeros));
    const warmUp = trace(callAll, inputs, new Graph(false));
    call(warmUp, inputs.flat().map(toNative)).forEach(release);
    binding().removeFunction(warmUp.name);
  });
}

export function recorder<Input, Output>(
  body: (input: Input) => Output,
  modeOf: (input: Input) => 'inline' | 'graph' | 'compiled',
  { isPortable = false } = {},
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
    let recording = recordings.get(key);
    if (!recording) {
      recordings.set(key, (recording = trace(body, input, new Graph(mode === 'compiled', isPortable))));
      if (!activeGraph()) compileTogether(uncompiled.splice(0));
      else if (recording.isCompiled && !recording.isStateful && !isPortable) uncompiled.push(recording);
    }
    const captured = recording.captured.map((handle) => (isPortable ? toNative(new Variable(handle).value()) : handle));
    return withLeaves(recording.output, call(recording, [...args, ...captured]).map(fromNative));
  }
  function dispose(): void {
    const names = [...recordings.values()].flatMap(({ name, ownFunctions }) => [name, ...ownFunctions]);
    for (const name of names) binding().removeFunction(name);
    recordings.clear();
  }
  return Object.assign(run, { dispose });
}

export const modeOfWhole = () => (execution().xla === 'whole' ? 'compiled' : 'graph');

/**
 * Records `body` the first time it sees each shape of input, and replays the recording from then on.
 *
 * The input is any nesting of arrays and objects. Its tensors and variables may differ from call to call; a change in
 * any other value, or in a shape, makes a new recording. Variables that `body` closes over stay live, and any other
 * tensor from outside becomes a constant. The caller disposes of the tensors returned.
 */
export function record<Input, Output>(body: (input: Input) => Output): Recorded<Input, Output> {
  return recorder(body, modeOfWhole);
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
