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
  const { device, precision, xla, replicas } = config;
  const threads = config.threads ?? undefined;
  const engine = await startEngine({ device, precision, xla, replicas, threads, log: screen.line });
  const model = config.model === NEW_MODEL ? `a new ${config.newFamily} encoder` : config.model;
  const place = replicas > 1 ? `${replicas} ${engine.device} devices` : engine.device;
  screen.line(`Training ${model} on ${place} in ${engine.precision}, ${counted(engine.threads, 'thread')}.`);
  return engine;
}

/** A run may have left the machine that it was trained on, so only choices that every machine has are kept. */
export async function startForPrediction(
  { device, precision }: RunSettings,
  log: (text: string) => void,
): Promise<void> {
  await startEngine({
    device: device === 'cpu' ? 'cpu' : 'auto',
    precision: precision === 'fp32' ? 'fp32' : 'auto',
    log,
  });
}
