import { explainFullDisk, MedalistError } from '@medalist/core';
import type { App } from '../app.ts';
import { type Context, locate, type Stdio } from '../cli/context.ts';
import { Interrupted } from '../cli/interrupts.ts';
import { didYouMean } from '../cli/nearest.ts';
import { helpTable } from '../cli/options.ts';
import { createScreen } from '../cli/screen.ts';
import { bundleCommand } from '../bundle/commands.ts';
import { exportCommand } from '../export/commands.ts';
import { jobCommands } from '../jobs/commands.ts';
import { reportCommand } from '../report/commands.ts';
import type { RunSettings } from '../settings.ts';
import { blendCommand } from './blend.ts';
import type { Command } from './command.ts';
import { prepareCommand } from './prepare-data.ts';
import { pretrainCommand } from './pretrain.ts';
import { scoreCommand } from './score.ts';
import { submitCommand, trainedLast } from './submit.ts';
import { trainCommand } from './train.ts';

/** One call of an app, apart from the process that makes it. */
export interface Invocation extends Stdio {
  /** The command's name, then its options. */
  args: readonly string[];
  /** The repository, which holds `datasets/` and `runs/`. */
  root: string;
  env: NodeJS.ProcessEnv;
}

/** A set of commands under one name. */
export interface Program {
  /** What follows `Usage: ` in the help of the command called `name`, which is `COMMAND` in the general help. */
  usage(name: string): string;
  summary: string;
  commands: ReadonlyMap<string, Command>;
}

function programOf<Config extends RunSettings>(app: App<Config>): Program {
  return {
    usage: (name) => `pnpm --filter ${app.name} run ${name} [options]`,
    summary: app.summary,
    commands: new Map([
      ['prepare-data', prepareCommand(app)],
      ['pretrain', pretrainCommand(app)],
      ['train', trainCommand(app)],
      ['blend', blendCommand(() => app, app.task)],
      ['submit', submitCommand(app)],
      ['score', scoreCommand(app)],
      ['report', reportCommand({ recipeOf: () => app, defaultRun: (context) => trainedLast(app.name, context) })],
      ['export', exportCommand({ recipeOf: () => app, isCalibrated: false })],
      ['bundle', bundleCommand(app)],
      ...jobCommands(app),
      ...Object.entries(app.commands ?? {}),
    ]),
  };
}

const isHelp = (arg: string) => arg === '--help' || arg === '-h';

async function dispatch(program: Program, args: readonly string[], context: Context) {
  const { commands } = program;
  const showHelp = (name: string, summary: string, lines: readonly string[]) =>
    context.screen.line([`Usage: ${program.usage(name)}`, '', summary, '', ...lines].join('\n'));

  const [name, ...rest] = args;
  if (name === undefined || isHelp(name)) {
    const table = helpTable([...commands].map(([known, { summary }]) => [known, summary]));
    showHelp('COMMAND', program.summary, ['Commands, each with its own --help:', ...table]);
    return;
  }
  const command = commands.get(name);
  if (!command)
    throw new MedalistError('config', `Unknown command "${name}". ${didYouMean(name, [...commands.keys()])}`);
  if (rest.some(isHelp)) showHelp(name, command.summary, command.help);
  else await command.run(rest, context);
}

/** Such as a folder without permission: the message has the call and the path, and a stack would add nothing. */
function isSystemError(error: unknown): error is Error {
  return error instanceof Error && 'syscall' in error;
}

/** Runs one command and returns its exit code. Only a fault in the program itself is thrown. */
export async function runCommands(program: Program, invocation: Invocation): Promise<number> {
  const screen = createScreen(invocation.stdout);
  try {
    const context = { ...locate(invocation.root, invocation.env), screen, stdio: invocation };
    await dispatch(program, invocation.args, context).finally(screen.clear);
    return 0;
  } catch (thrown) {
    const error = explainFullDisk(thrown, isSystemError(thrown) && 'path' in thrown ? String(thrown.path) : 'a file');
    if (!(error instanceof MedalistError || error instanceof Interrupted || isSystemError(error))) throw error;
    invocation.stderr.write(`${error.message}\n`);
    return error instanceof Interrupted ? error.exitCode : 1;
  }
}

/** A program's entry point: runs the command that this process was started with. */
export async function runProcess(program: Program, root: string): Promise<void> {
  const { argv, env, stdin, stdout, stderr } = process;
  // Ctrl+C may end whoever reads the output, and a failed write must not cost the checkpoint.
  for (const stream of [stdout, stderr]) stream.on('error', () => undefined);
  process.exitCode = await runCommands(program, { args: argv.slice(2), root, env, stdin, stdout, stderr });
}

/** `runCommands` for an app. */
export function runCommand<Config extends RunSettings>(app: App<Config>, invocation: Invocation): Promise<number> {
  return runCommands(programOf(app), invocation);
}

/** An app's entry point. */
export function main<Config extends RunSettings>(app: App<Config>, root: string): Promise<void> {
  return runProcess(programOf(app), root);
}
