import { setImmediate } from 'node:timers/promises';
import { computeValues, record, type Tensor } from '@medalist/engine';
import type { Batch } from './batching/shapes.ts';

/** A model without its loss. */
export interface Predictor<Input> {
  collate(batch: Batch): Input;
  forward(input: Input): Tensor;
}

export interface BatchRunner {
  /** Yields each batch with the values of its result. Throws the signal's reason once it aborts. */
  run(batches: readonly Batch[], signal?: AbortSignal): AsyncGenerator<[Batch, Float32Array]>;
  dispose(): void;
}

/** Replays a model's forward pass, keeping its recordings from one run to the next. */
export function createBatchRunner<Input>(predictor: Predictor<Input>): BatchRunner {
  const forward = record(function predict(input: Input) {
    return predictor.forward(input);
  });
  return {
    async *run(batches, signal) {
      for (const batch of batches) {
        // A replay blocks the event loop, so signals arrive only here.
        await setImmediate();
        signal?.throwIfAborted();
        yield [batch, computeValues(() => forward(predictor.collate(batch)))];
      }
    },
    dispose: () => forward.dispose(),
  };
}
