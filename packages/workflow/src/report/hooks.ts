import type { Figure, Section } from '@medalist/report';
import type { RunFiles } from '../run/layout.ts';

export interface FindingsJob<Config> {
  run: RunFiles;
  config: Config;
  /** The finished ones, which may be none. */
  folds: readonly number[];
}

/** The part of a report that depends on the kind of task. */
export interface Findings {
  /** About the out-of-fold predictions. */
  sections: Section[];
  /** About the training rows. */
  data: Figure[];
  /** The score of each label, type or part, by which runs are compared. */
  breakdown: { title: string; scores: ReadonlyMap<string, number> };
}

export interface Reporting<Config> {
  findings(job: FindingsJob<Config>): Promise<Findings>;
}
