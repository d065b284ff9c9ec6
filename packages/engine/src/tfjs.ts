import { createRequire } from 'node:module';
import type * as Core from '@tensorflow/tfjs-core';
import { refuseWhileRecording } from './recording/guards.ts';

export type Tensor = Core.Tensor;

// Required rather than imported: Node would otherwise scan the whole CommonJS bundle for its export names.
const core = createRequire(import.meta.url)('@tensorflow/tfjs-core') as typeof Core;

function drawnInJavaScript<Args extends unknown[], Result>(name: string, draw: (...args: Args) => Result) {
  return (...args: Args): Result => {
    refuseWhileRecording(`tf.${name} draws its numbers in JavaScript`);
    return draw(...args);
  };
}

/** tfjs's functional API. Its ops run once `startEngine` has resolved. */
export const tf: typeof Core = {
  ...core,
  dropout: drawnInJavaScript('dropout', core.dropout),
  randomGamma: drawnInJavaScript('randomGamma', core.randomGamma),
  randomNormal: drawnInJavaScript('randomNormal', core.randomNormal),
  randomStandardNormal: drawnInJavaScript('randomStandardNormal', core.randomStandardNormal),
  randomUniform: drawnInJavaScript('randomUniform', core.randomUniform),
  randomUniformInt: drawnInJavaScript('randomUniformInt', core.randomUniformInt),
  truncatedNormal: drawnInJavaScript('truncatedNormal', core.truncatedNormal),
};

/**
 * The float32 values of the tensor that `compute` returns, with every tensor disposed of. Returning the values from
 * `tf.tidy` itself would have it search each element for tensors.
 */
export function computeValues(compute: () => Tensor): Float32Array {
  const tensor = core.tidy(compute);
  try {
    return tensor.dataSync<'float32'>();
  } finally {
    tensor.dispose();
  }
}
