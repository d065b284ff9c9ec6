import { activeGraph } from './graph.ts';

/** Throws during a recording, where whatever JavaScript computes becomes a constant of every replay. */
export function refuseWhileRecording(what: string): void {
  if (activeGraph()) throw new Error(`${what}, so every replay would repeat them. Use the engine's dropout.`);
}
