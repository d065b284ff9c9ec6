import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from './layout.ts';

export const FORMAT_VERSION = 3;

export const fingerprintsSchema = z.object({
  train: z.string(),
  valid: z.string().nullable().default(null),
  test: z.string().nullable(),
  extra: z.array(z.string()),
  unlabelled: z.array(z.string()).default([]),
  corrections: z.string().optional(),
  tokenizer: z.string().nullable(),
  model: z.string().nullable(),
});

const manifestSchema = z.object({
  /** Each format only adds to the one before, so all are read alike. */
  formatVersion: z.literal([1, 2, FORMAT_VERSION]),
  app: z.string(),
  sample: z.boolean(),
  config: z.record(z.string(), z.unknown()),
  fingerprints: fingerprintsSchema,
  /** Marks a run that fine-tunes an encoder of its own making, rather than `model` as it is. */
  makesEncoder: z.boolean().optional(),
  foldCount: z.int().min(1),
  notes: z.array(z.string()),
  /** Marks a blend. Its config and fingerprints are those of its first member. */
  blend: z
    .object({
      method: z.string(),
      /** Its members' folds differ, so no method may be fitted on its predictions. */
      mixedFolds: z.boolean(),
      members: z.array(z.object({ name: z.string(), kind: z.enum(['run', 'file']) })),
    })
    .optional(),
});

/** `run.json`: what a run was made from. */
export type Manifest = z.infer<typeof manifestSchema>;
export type Fingerprints = Manifest['fingerprints'];

/** The manifest of an `app` run, or null where the folder has none. */
export async function readManifest(run: RunFiles, app: string): Promise<Manifest | null> {
  if (!existsSync(run.manifest)) return null;
  const { formatVersion } = await readJson(run.manifest, z.object({ formatVersion: z.int().optional() }), 'run');
  if (formatVersion === undefined) {
    throw new MedalistError('run', `${run.manifest} was not written by Medalist. Choose another folder.`);
  }
  if (formatVersion > FORMAT_VERSION) {
    throw new MedalistError(
      'run',
      `${run.folder} has run format ${formatVersion}, and this Medalist reads up to ${FORMAT_VERSION}. Update Medalist.`,
    );
  }
  const manifest = await readJson(run.manifest, manifestSchema, 'run');
  if (manifest.app !== app) {
    throw new MedalistError('run', `${run.folder} is a run of ${manifest.app}, not of ${app}. Choose another folder.`);
  }
  return manifest;
}

/** The app that made a run whose config has `setting`, which tells its task. Undefined for any other folder. */
export async function appWithSetting(run: RunFiles, setting: string): Promise<string | undefined> {
  if (!existsSync(run.manifest)) return undefined;
  const schema = z.object({ app: z.string(), config: z.looseObject({}) }).partial();
  const { app, config } = await readJson(run.manifest, schema, 'run');
  return config && setting in config ? app : undefined;
}

/** A run's stored config. Settings added since it was written take their defaults. */
export function storedConfig<Config>(run: RunFiles, manifest: Manifest, settings: z.ZodType<Config>): Config {
  const result = settings.safeParse(manifest.config);
  if (result.success) return result.data;
  throw new MedalistError(
    'run',
    `${run.manifest} has settings that this Medalist cannot use; a later version may have written it.\n` +
      z.prettifyError(result.error),
  );
}

const INPUT_NAMES: readonly (readonly [keyof Fingerprints, string])[] = [
  ['train', 'the training file'],
  ['valid', 'the validation file'],
  ['test', 'the test file'],
  ['extra', 'the extra data'],
  ['unlabelled', 'the unlabelled texts'],
  ['corrections', 'the corrections'],
  ['tokenizer', 'the tokenizer'],
  ['model', 'the model'],
];

/** The inputs that differ, in words. */
export function changedInputs(before: Fingerprints, now: Fingerprints): string[] {
  return INPUT_NAMES.filter(([key]) => !isDeepStrictEqual(before[key], now[key])).map(([, name]) => name);
}

/** The settings that differ, each with its values in words. */
export function changedSettings(before: object, now: object): { key: string; text: string }[] {
  const old = new Map<string, unknown>(Object.entries(before));
  return Object.entries(now)
    .filter(([key, value]) => !isDeepStrictEqual(old.get(key), value))
    .map(([key, value]) => ({ key, text: `${key} (${JSON.stringify(old.get(key))} -> ${JSON.stringify(value)})` }));
}
