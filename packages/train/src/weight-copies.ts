import { fuse, record, type Tensor, tf, Variable } from '@medalist/engine';
import type { Weight } from '@medalist/models';

const moveTowards = fuse(function average({ copy, live, share }: { copy: Variable; live: Variable; share: Tensor }) {
  const before = copy.value();
  copy.assign(tf.add(before, tf.mul(tf.sub(live.value(), before), share)));
});

/** A second value for each of a model's weights, such as the best so far or a moving average. It starts as theirs. */
export class WeightCopies {
  /** By name, for checkpoints. */
  readonly state = new Map<string, Variable>();
  private readonly pairs: { live: Variable; copy: Variable }[];
  private readonly moveAll = record((share: Tensor) => this.pairs.forEach((pair) => moveTowards({ ...pair, share })));

  constructor(weights: readonly Weight[], prefix: string) {
    this.pairs = weights.map(({ name, variable: live }) => {
      const copy = Variable.create(live.shape);
      this.state.set(`${prefix}/${name}`, copy);
      return { live, copy };
    });
    this.take();
  }

  take(): void {
    for (const { live, copy } of this.pairs) tf.tidy(() => copy.assign(live.value()));
  }

  /** Exchanges the copies with the weights. */
  swap(): void {
    for (const { live, copy } of this.pairs) {
      tf.tidy(() => {
        const held = live.value();
        live.assign(copy.value());
        copy.assign(held);
      });
    }
  }

  /** Moves each copy by `share` of the way to its weight. */
  approach(share: number): void {
    tf.tidy(() => this.moveAll(tf.scalar(share)));
  }

  dispose(): void {
    this.moveAll.dispose();
    for (const { copy } of this.pairs) copy.dispose();
  }
}
