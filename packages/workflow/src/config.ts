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

/** Defaults, then the preset, then the file, then the command line. */
export async function resolveConfig<Config extends RunSettings>(
  app: Pick<App<Config>, 'settings' | 'presets'>,
  sources: ConfigSources,
): Promise<Config> {
  const chosen = new Map<string, { source: string; value: unknown }>();
  const schemas = new Map(Object.entries(app.settings.shape));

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
      chosen.set(key, { source, value });
    }
  }

  const preset = new Map(Object.entries(app.presets)).get(sources.preset);
  if (!preset) {
    const hint = didYouMean(sources.preset, Object.keys(app.presets));
    throw new MedalistError('config', `There is no preset "${sources.preset}". ${hint}`);
  }
  choose(preset, `Preset ${sources.preset}`);
  if (sources.file) choose(await readJson(sources.file, z.looseObject({}), 'config'), sources.file);
  for (const { source, key, text } of sources.assignments) {
    chosen.set(key, { source, value: valueOf(text, schemaOf(key, source)) });
  }

  const result = app.settings.safeParse(Object.fromEntries([...chosen].map(([key, { value }]) => [key, value])));
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => {
    const key = String(issue.path[0]);
    const choice = chosen.get(key);
    const subject = choice ? `${choice.source}: ${key} cannot be ${JSON.stringify(choice.value)}` : `Setting ${key}`;
    return `${subject}. ${explain(issue)}.`;
  });
  throw new MedalistError('config', problems.join('\n'));
}
