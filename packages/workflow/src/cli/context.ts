import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Screen, Terminal } from './screen.ts';

export interface Stdio {
  stdin?: AsyncIterable<string | Uint8Array> & { isTTY?: boolean };
  stdout: Terminal;
  stderr: Terminal;
}

/** What a command knows of its surroundings. */
export interface Context {
  /** The repository, which holds `datasets/` and `runs/`. */
  root: string;
  /** Where the user typed the command. Relative paths start here. */
  typedIn: string;
  underTurbo: boolean;
  screen: Screen;
  /** For a command whose result is its standard output. A call from code has none. */
  stdio?: Stdio;
}

/** The folder of the installed package or the bundle that this code is in. Undefined in the checkout. */
function installedIn(): string | undefined {
  return /^(.*)\/[^/]+\/node_modules\/@medalist\/workflow\/dist\//.exec(import.meta.filename)?.[1];
}

/**
 * pnpm runs a script in its package and keeps the user's folder in INIT_CWD. Under turbo that is lost too. An installed
 * copy ignores both, since they then describe the user's own project.
 */
export function locate(root: string, env: NodeJS.ProcessEnv): Omit<Context, 'screen'> {
  if (installedIn() !== undefined) return { root, underTurbo: false, typedIn: process.cwd() };
  const underTurbo = Boolean(env.TURBO_HASH);
  return { root, underTurbo, typedIn: underTurbo ? root : resolve(env.INIT_CWD ?? '.') };
}

/** How the user starts `medalist`, for commands that a message suggests. */
export function medalistCommand(): string {
  if (installedIn() === undefined) return 'pnpm medalist';
  const { npm_command: npmCommand, PATH = '' } = process.env;
  const script = process.argv[1] ?? '';
  if (basename(script) !== 'medalist') return 'medalist';
  if (npmCommand !== undefined) return 'npx medalist';
  return PATH.split(delimiter).includes(dirname(script)) ? 'medalist' : relative('.', script);
}

/** Where the user finds a page of the manual, such as `medalist`. */
export function docsPage(name: string): string {
  return join(installedIn() ?? '', 'docs', `${name}.md`);
}

/** A path as the user would type it. */
export function shownPath(context: Context, path: string): string {
  return isInside(context.typedIn, path) ? relative(context.typedIn, path) || '.' : path;
}

/** Whether `path` is `folder` or lies under it. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}
