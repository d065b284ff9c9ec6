import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import type { App } from './app.ts';
import { didYouMean } from './cli/nearest.ts';
import { readJson } from './json.ts';
import type { RunSettings } from './settings.ts';

export interface ConfigSources {
  preset: string;
  file: string | undefined;
  /** From the command line, in the order typed. `source` is the option as the user wrote it. */
  assignments: readonly { source: string; key: string; text: string }[];
}

function literalOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // JSON has no `.5`.
    return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
  }
}

/** Command-line text as a number, boolean, null or list, unless the setting takes it only as text. */
function valueOf(text: string, schema: z.ZodType): unknown {
  const literal = literalOf(text);
  return !schema.safeParse(literal).success && schema.safeParse(text).success ? text : literal;
}

/** Zod's account of a union is only "Invalid input"; its branches say what would do. */
function explain(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'invalid_union') return issue.message;
  return issue.errors.flat().map(explain).join('; or ');
}

export function findPreset<Preset>(presets: Readonly<Record<string, Preset>>, name: string): Preset {
  const preset = new Map(Object.entries(presets)).get(name);
  if (preset !== undefined) return preset;
  throw new MedalistError('config', `There is no preset "${name}". ${didYouMean(name, Object.keys(presets))}`);
}

/** The values that were asked for, by key and not yet checked, each with where it was asked. */
export type Choices = ReadonlyMap<string, { source: string; value: unknown }>;

/** `base`, then the file, then the command line. Only the keys are checked. */
export async function readChoices(
  { shape }: { shape: Record<string, z.ZodType> },
  base: { source: string; values: object },
  { file, assignments }: Omit<ConfigSources, 'preset'>,
): Promise<Choices> {
  const chosen = new Map<string, { source: string; value: unknown }>();
  const schemas = new Map(Object.entries(shape));

  function schemaOf(key: string, source: string): z.ZodType {
    const schema = schemas.get(key);
    if (schema) return schema;
    throw new MedalistError(
      'config',
      `${source}: there is no setting "${key}". ${didYouMean(key, [...schemas.keys()])}`,
    );
  }

  function choose(values: object, source: string): void {
    for (const [key, value] of Object.entries(values)) {
      schemaOf(key, source);
      if (value !== undefined) chosen.set(key, { source, value });
    }
  }

  choose(base.values, base.source);
  if (file) choose(await readJson(file, z.looseObject({}), 'config'), file);
  for (const { source, key, text } of assignments) {
    chosen.set(key, { source, value: valueOf(text, schemaOf(key, source)) });
  }
  return chosen;
}

/** Checks the choices. A key without one takes its value from `fallbacks`, or else its default. */
export function parseChoices<Config>(settings: z.ZodType<Config>, chosen: Choices, fallbacks: object = {}): Config {
  const values = Object.fromEntries([...chosen].map(([key, { value }]) => [key, value]));
  const result = settings.safeParse({ ...fallbacks, ...values });
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => {
    const key = String(issue.path[0]);
    const choice = chosen.get(key);
    const subject = choice ? `${choice.source}: ${key} cannot be ${JSON.stringify(choice.value)}` : `Setting ${key}`;
    return `${subject}. ${explain(issue)}.`;
  });
  throw new MedalistError('config', problems.join('\n'));
}

/** Defaults, then the preset, then the file, then the command line. */
export async function resolveConfig<Config extends RunSettings>(
  { settings, presets }: Pick<App<Config>, 'settings' | 'presets'>,
  sources: ConfigSources,
): Promise<Config> {
  const preset = { source: `Preset ${sources.preset}`, values: findPreset(presets, sources.preset) };
  return parseChoices(settings, await readChoices(settings, preset, sources));
}
