import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Screen, Terminal } from './screen.ts';

export interface Stdio {
  stdin?: NodeJS.ReadableStream & { isTTY?: boolean };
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

/** pnpm runs a script in its package and keeps the user's folder in INIT_CWD. Under turbo that is lost too. */
export function locate(root: string, env: NodeJS.ProcessEnv): Omit<Context, 'screen'> {
  const underTurbo = env.TURBO_HASH !== undefined;
  return { root, underTurbo, typedIn: underTurbo ? root : resolve(env.INIT_CWD ?? '.') };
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
