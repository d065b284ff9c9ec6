import { countOption, type OptionSpecs } from '../cli/options.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import { trialsOf } from './space.ts';
import { type RequestReader, startJobs } from './start.ts';

/** A program's `train` command. */
export interface Training {
  operands?: readonly string[];
  options: OptionSpecs<string>;
  read: RequestReader;
}

const SWEEP_OPTIONS = {
  vary: {
    value: 'KEY=VALUES',
    repeats: true,
    help: 'A setting with a list (2,3,4) or a range (0.0..0.3, 1e-5..1e-3:log)',
  },
  trials: { value: 'N', help: 'Draw this many trials at random; default every combination' },
  'search-seed': { value: 'N', help: 'Source of those draws; default 0' },
  keep: { value: 'N', help: 'How many trials go on after their first fold; default a third, and at least 2' },
} satisfies OptionSpecs<string>;

const ONLY_FOR_TRAIN = ['seeds', 'models', 'only-fold'];

export function sweepCommand({ operands = [], options: trainOptions, read }: Training): Command {
  return defineCommand<string>({
    summary: 'Try several settings, drop the losers after one fold, and rank the rest. The same command again resumes.',
    operands,
    options: {
      ...SWEEP_OPTIONS,
      ...Object.fromEntries(Object.entries(trainOptions).filter(([name]) => !ONLY_FOR_TRAIN.includes(name))),
      out: { value: 'DIR', help: 'Folder of the trials, each of which is a run' },
    },
    run(options, context) {
      const search = { count: countOption(options, 'trials'), seed: countOption(options, 'search-seed', 0) ?? 0 };
      const runs = trialsOf(options.all('vary'), search);
      const keep = countOption(options, 'keep') ?? Math.max(Math.ceil(runs.length / 3), 2);
      return startJobs({ read, options, runs, keep }, context);
    },
  });
}
