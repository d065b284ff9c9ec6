import { startEngine } from '@medalist/engine';
import type { Context } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { NEW_MODEL } from '../pretrain/settings.ts';
import { type RunSettings, usesEncoder } from '../settings.ts';

/** Starts the engine, if the model needs it, and says where training runs. */
export async function startFor(
  config: RunSettings,
  { screen }: Context,
): Promise<{ device: string; precision: string }> {
  if (!usesEncoder(config)) return { device: 'cpu', precision: 'fp32' };
  const { device, precision, xla } = config;
  const engine = await startEngine({ device, precision, xla, threads: config.threads ?? undefined, log: screen.line });
  const model = config.model === NEW_MODEL ? `a new ${config.newFamily} encoder` : config.model;
  screen.line(`Training ${model} on ${engine.device} in ${engine.precision}, ${counted(engine.threads, 'thread')}.`);
  return engine;
}
