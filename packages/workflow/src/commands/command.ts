import type { Context } from '../cli/context.ts';
import { describeOptions, type Options, type OptionSpecs, parseOptions } from '../cli/options.ts';

export interface Command {
  summary: string;
  /** The lines of `--help` that follow the summary. */
  help: readonly string[];
  run(args: readonly string[], context: Context): Promise<void>;
}

export function defineCommand<Name extends string>(spec: {
  summary: string;
  /** The names of the values that it needs before or among its options. */
  operands?: readonly string[];
  options: OptionSpecs<Name>;
  moreHelp?: readonly string[];
  run(options: Options<Name>, context: Context): Promise<void>;
}): Command {
  const optionLines = describeOptions(spec.options);
  return {
    summary: spec.summary,
    help: [...(optionLines.length > 0 ? ['Options:', ...optionLines] : []), ...(spec.moreHelp ?? [])],
    run: (args, context) => spec.run(parseOptions(args, spec.options, spec.operands), context),
  };
}
