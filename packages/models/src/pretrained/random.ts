import { initialValues } from '../weights.ts';
import type { EncoderConfig } from './config.ts';
import { encoderShapes } from '../files.ts';

const kindOf = (name: string) => (name.endsWith('.bias') ? 'bias' : name.endsWith('.scale') ? 'scale' : 'matrix');

/** Reads each weight of a new encoder by its name, as `writeEncoderFolder` does. */
export function randomEncoderWeights(config: EncoderConfig, seed: number): (name: string) => Float32Array {
  const shapes = encoderShapes(config);
  return (name) => initialValues({ name, shape: shapes.get(name) ?? [], kind: kindOf(name) }, seed);
}
