import { createRandom, normal } from '@medalist/core';
import { Variable } from '@medalist/engine';
import { elementCount } from './checkpoint/tensors.ts';

export interface WeightSpec {
  name: string;
  shape: readonly number[];
  /** What it is to the optimiser and to initialisation: only matrices decay, and scales start at one. */
  kind: 'matrix' | 'bias' | 'scale';
  /** Where it is in an encoder: 0 for the embeddings, n + 1 for layer n. A head's weights have none. */
  level?: number;
  /** Whether a matrix that no checkpoint has starts as zeros, rather than at random. */
  startsAtZero?: boolean;
  /** Makes such a matrix start uniform between minus and plus this, rather than normal. */
  uniformBound?: number;
}

export interface Weight extends WeightSpec {
  variable: Variable;
}

/** The named weights of a model, which get their first values from `source` as the model asks for them. */
export class WeightStore {
  readonly all: Weight[] = [];
  private readonly source: (spec: WeightSpec) => Float32Array;

  constructor(source: (spec: WeightSpec) => Float32Array) {
    this.source = source;
  }

  add(spec: WeightSpec): Variable {
    if (this.all.some(({ name }) => name === spec.name)) throw new Error(`Two weights are named ${spec.name}.`);
    const variable = Variable.create(spec.shape, this.source(spec));
    this.all.push({ ...spec, variable });
    return variable;
  }

  dispose(): void {
    for (const { variable } of this.all.splice(0)) variable.dispose();
  }
}

/** Where a layer's weights go: a store, and what their specs share. */
export interface Scope extends Omit<WeightSpec, 'shape' | 'kind'> {
  store: WeightStore;
}

export function within(scope: Scope, name: string): Scope {
  return { ...scope, name: `${scope.name}.${name}` };
}

export function addWeight({ store, ...place }: Scope, kind: WeightSpec['kind'], shape: readonly number[]): Variable {
  return store.add({ ...place, kind, shape });
}

/** BERT's `initializer_range`. */
const INITIAL_DEVIATION = 0.02;

/** Values for a weight that no checkpoint has. They depend on the seed and the weight's name alone. */
export function initialValues(
  { name, shape, kind, startsAtZero, uniformBound }: WeightSpec,
  seed: number,
): Float32Array {
  const values = new Float32Array(elementCount(shape));
  if (kind !== 'matrix' || startsAtZero) return values.fill(kind === 'scale' ? 1 : 0);
  const random = createRandom(seed, 'weight', name);
  if (uniformBound !== undefined) return values.map(() => uniformBound * (2 * random() - 1));
  return values.map(() => INITIAL_DEVIATION * normal(random));
}
