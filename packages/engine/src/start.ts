import { createRequire } from 'node:module';
import { MedalistError } from '@medalist/core';
import { type Precision, setExecution, type XlaScope } from './execution.ts';
import { interceptBackend } from './native/backend.ts';
import { isOnGpu } from './native/binding.ts';
import { type Build, describeCpu, ensureBinding, findNvidiaCards, whyNoGpu } from './setup/index.ts';

export interface EngineOptions {
  device?: 'auto' | 'cpu' | 'gpu';
  precision?: 'auto' | Precision;
  /** Defaults to every core that this process may use. */
  threads?: number;
  xla?: 'auto' | XlaScope;
  /** Hears about the download and build on first use, and about a card that cannot be used. */
  log?: (line: string) => void;
}

export interface EngineInfo {
  device: 'cpu' | 'gpu';
  precision: Precision;
  threads: number;
  xla: XlaScope;
}

interface Loaded extends Pick<EngineInfo, 'device' | 'threads'> {
  build: Build;
}

/** Ampere is the first NVIDIA generation with bfloat16. */
const FIRST_BF16_CAPABILITY = 8;

const logToStderr = (line: string) => void process.stderr.write(`${line}\n`);

let loading: Promise<Loaded> | undefined;

async function load({ device, threads = describeCpu().cores, log = logToStderr }: EngineOptions): Promise<Loaded> {
  const { bindingPath, build, env } = await ensureBinding({ build: device === 'cpu' ? 'cpu' : undefined, log });
  // TensorFlow reads all of these once, as its library loads.
  const defaults = { TF_CPP_MIN_LOG_LEVEL: '3', TF_ENABLE_ONEDNN_OPTS: '1', TF_FORCE_GPU_ALLOW_GROWTH: 'true' };
  for (const [name, value] of Object.entries(defaults)) process.env[name] ??= value;
  Object.assign(process.env, env, {
    TFJS_BINDING_PATH: bindingPath,
    TF_NUM_INTRAOP_THREADS: String(threads),
    // Two ops at a time keep the cores busy while a small op runs on one.
    TF_NUM_INTEROP_THREADS: String(Math.min(threads, 2)),
  });
  createRequire(import.meta.url)('@tensorflow/tfjs-node-gpu');
  interceptBackend();

  const hasGpu = isOnGpu();
  if (!hasGpu && device !== 'gpu' && device !== 'cpu' && findNvidiaCards().length > 0) {
    log(`Running on the CPU. ${whyNoGpu(build)}`);
  }
  return { build, device: hasGpu ? 'gpu' : 'cpu', threads };
}

function hasFastBf16(device: EngineInfo['device']): boolean {
  if (device === 'cpu') return describeCpu().hasBf16;
  return findNvidiaCards().every(({ computeCapability }) => computeCapability >= FIRST_BF16_CAPABILITY);
}

/**
 * Loads TensorFlow, setting it up first if this machine has not yet. The first call fixes the device and the threads
 * for the process; every call sets the precision and the XLA scope.
 */
export async function startEngine(options: EngineOptions = {}): Promise<EngineInfo> {
  const { build, device, threads } = await (loading ??= load(options));
  if (options.device === 'gpu' && device === 'cpu') {
    throw new MedalistError('engine', `A GPU was asked for, but none can be used. ${whyNoGpu(build)}`);
  }
  if (options.device === 'cpu' && device === 'gpu') {
    throw new MedalistError('engine', 'This process already runs on the GPU. Start a new one with --device cpu.');
  }
  const { precision: askedPrecision = 'auto', xla: askedXla = 'auto' } = options;
  const precision = askedPrecision === 'auto' ? (hasFastBf16(device) ? 'bf16' : 'fp32') : askedPrecision;
  const xla = askedXla === 'auto' ? (device === 'gpu' ? 'whole' : 'fused') : askedXla;
  setExecution({ precision, xla, replay: true });
  return { device, precision, threads, xla };
}
