import { at } from '@medalist/core';
import { execution } from '../execution.ts';
import { trainingDevices } from '../native/binding.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { activeGraph } from './graph.ts';
import { modeOfWhole, record, type Recorded, recorder } from './record.ts';
import { leavesOf, withLeaves } from './tree.ts';

/** How many devices share each batch. */
export const replicaCount = () => execution().replicas;

function onDevice<Result>(index: number, body: () => Result): Result {
  const graph = activeGraph();
  if (graph) graph.device = at(trainingDevices(), index);
  return body();
}

/**
 * Like `record`, for up to `replicaCount()` inputs at once: `body` runs on each, on a device of its own, and the first
 * device adds up the results. Variables stay there and `body` may only read them, so there are no copies to keep alike.
 */
export function recordAcrossDevices<Input, Output>(body: (input: Input) => Output): Recorded<Input[], Output> {
  const alone = record(body);
  const replica = recorder(body, modeOfWhole, { isPortable: true });
  const together = recorder(
    function sumOfReplicas(inputs: Input[]) {
      const outputs = inputs.map((input, index) => onDevice(index, () => replica(input)));
      const parts = outputs.map((output) => leavesOf(output) as Tensor[]);
      const sums = onDevice(0, () => at(parts, 0).map((_, leaf) => tf.addN(parts.map((part) => at(part, leaf)))));
      return withLeaves(at(outputs, 0), sums);
    },
    // XLA compiles for one device only.
    () => 'graph',
  );
  const run = (inputs: Input[]) => (replicaCount() === 1 ? alone(at(inputs, 0)) : together(inputs));
  return Object.assign(run, { dispose: () => [alone, together, replica].forEach((part) => part.dispose()) });
}
