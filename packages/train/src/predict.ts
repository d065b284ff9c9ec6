import { setImmediate } from 'node:timers/promises';
import { computeValues, record, type Tensor } from '@medalist/engine';
import type { Batch } from './batching/shapes.ts';

export interface BatchRunner<Input> {
  /** The recorded pass itself. */
  forward(input: Input): Tensor;
  /** Yields each batch with the values of its result. Throws the signal's reason once it aborts. */
  run(
    batches: readonly Batch[],
    job: { collate(batch: Batch): Input; signal?: AbortSignal | undefined },
  ): AsyncGenerator<[Batch, Float32Array]>;
  dispose(): void;
}

/** Replays a model's forward pass, keeping its recordings from one run to the next. */
export function createBatchRunner<Input>(forward: (input: Input) => Tensor): BatchRunner<Input> {
  const recorded = record(function predict(input: Input) {
    return forward(input);
  });
  return {
    forward: recorded,
    async *run(batches, job) {
      for (const batch of batches) {
        // A replay blocks the event loop, so signals arrive only here.
        await setImmediate();
        job.signal?.throwIfAborted();
        yield [batch, computeValues(() => recorded(job.collate(batch)))];
      }
    },
    dispose: () => recorded.dispose(),
  };
}
