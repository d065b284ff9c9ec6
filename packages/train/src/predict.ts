import { setImmediate } from 'node:timers/promises';
import { computeValues, record, type Tensor, withExecution } from '@medalist/engine';
import type { Batch } from './batching/shapes.ts';

export interface BatchRunner<Input> {
  /** The recorded pass itself. */
  forward(input: Input): Tensor;
  /** Yields each batch with the values of its result. Throws the signal's reason once it aborts. `opByOp` records nothing. */
  run(
    batches: readonly Batch[],
    job: { collate(batch: Batch): Input; signal?: AbortSignal | undefined; opByOp?: boolean },
  ): AsyncGenerator<[Batch, Float32Array]>;
  dispose(): void;
}

/** Each part of a long file may have shapes of its own. */
const MAX_KEPT_SHAPES = 16;

/** Replays a model's forward pass, keeping its recordings from one run to the next until they are too many. */
export function createBatchRunner<Input>(forward: (input: Input) => Tensor): BatchRunner<Input> {
  const recorded = record(function predict(input: Input) {
    return forward(input);
  });
  const seen = new Set<string>();
  return {
    forward: recorded,
    async *run(batches, job) {
      if (seen.size > MAX_KEPT_SHAPES) {
        recorded.dispose();
        seen.clear();
      }
      if (!job.opByOp) for (const { shapes } of batches) seen.add(JSON.stringify(shapes));
      for (const batch of batches) {
        // A replay blocks the event loop, so signals arrive only here.
        await setImmediate();
        job.signal?.throwIfAborted();
        const compute = () => computeValues(() => recorded(job.collate(batch)));
        yield [batch, job.opByOp ? withExecution({ replay: false, xla: 'off' }, compute) : compute()];
      }
    },
    dispose: () => recorded.dispose(),
  };
}
