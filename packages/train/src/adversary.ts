// Adversarial training: a step also learns from its rows with some weights moved up the gradient.
import { at, MedalistError } from '@medalist/core';
import { record, type Tensor, tf } from '@medalist/engine';
import type { Weight } from '@medalist/models';
import { normOf } from './norm.ts';
import type { TrainSettings } from './settings.ts';

export interface Adversary {
  /** The weights that it moves. */
  targets: readonly Weight[];
  /**
   * Returns `evaluate()` with the targets moved, then puts them back. `gradients` are the targets' own, and
   * `gradientsAt` gives them afresh between moves. Call it inside `tf.tidy`.
   */
  attack<Result>(job: { gradients: Tensor[]; gradientsAt: (move: number) => Tensor[]; evaluate: () => Result }): Result;
  dispose(): void;
}

/** A gradient of zeros then moves nothing. */
const SMALLEST_NORM = 1e-20;

const directionOf = (gradient: Tensor, length: Tensor | number) =>
  tf.mul(gradient, tf.div(length, tf.maximum(normOf(gradient), SMALLEST_NORM)));

export const isWordTable = ({ name }: { name: string }) => name.endsWith('.embeddings.words');

function targetsOf(weights: readonly Weight[], { adversary, adversarialFirstLayer }: TrainSettings): Weight[] {
  if (adversary === 'awp') return weights.filter(({ kind, level }) => kind === 'matrix' && level !== 0);
  if (!weights.some(isWordTable)) {
    throw new MedalistError(
      'config',
      `adversary=${adversary} moves the word embeddings, which are frozen. Set frozenLayers=0, or adversary=awp.`,
    );
  }
  return weights.filter((weight) => isWordTable(weight) || (adversarialFirstLayer && weight.level === 1));
}

/** FGM (Miyato et al. 2017), PGD (Madry et al. 2018) or AWP (Wu et al. 2020). Each weight is moved by its own norm. */
export function createAdversary(weights: readonly Weight[], settings: TrainSettings): Adversary | undefined {
  const { adversary, adversarialRadius: radius, pgdSteps, pgdStepSize, awpShare } = settings;
  if (adversary === 'none') return undefined;
  const targets = targetsOf(weights, settings);

  function offsetOf(origin: Tensor, current: Tensor, gradient: Tensor): Tensor {
    if (adversary === 'fgm') return directionOf(gradient, radius);
    if (adversary === 'awp') return directionOf(gradient, tf.mul(normOf(origin), awpShare));
    const offset = tf.add(tf.sub(current, origin), directionOf(gradient, pgdStepSize));
    return tf.mul(offset, tf.div(radius, tf.maximum(normOf(offset), radius)));
  }
  const move = record(function moveWeights({ origins, gradients }: Record<'origins' | 'gradients', Tensor[]>) {
    targets.forEach(({ variable }, index) => {
      const origin = at(origins, index);
      variable.assign(tf.add(origin, offsetOf(origin, variable.value(), at(gradients, index))));
    });
  });

  return {
    targets,
    attack({ gradients, gradientsAt, evaluate }) {
      const origins = targets.map(({ variable }) => variable.value());
      try {
        move({ origins, gradients });
        const moves = adversary === 'pgd' ? pgdSteps : 1;
        for (let done = 1; done < moves; done++) tf.tidy(() => move({ origins, gradients: gradientsAt(done) }));
        return evaluate();
      } finally {
        targets.forEach(({ variable }, index) => variable.assign(at(origins, index)));
      }
    },
    dispose: () => move.dispose(),
  };
}
