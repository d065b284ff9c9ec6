import { createRequire } from 'node:module';
import { MedalistError } from '@medalist/core';
import { type Precision, setExecution, type XlaScope } from './execution.ts';
import { watchMemory } from './memory.ts';
import { interceptBackend } from './native/backend.ts';
import { isOnGpu, trainingDevices } from './native/binding.ts';
import { encodeConfig } from './native/protos.ts';
import { type Build, describeCpu, ensureBinding, findNvidiaCards, whyNoGpu } from './setup/index.ts';

export interface EngineOptions {
  device?: 'auto' | 'cpu' | 'gpu';
  precision?: 'auto' | Precision;
  /** Defaults to every core that this process may use. */
  threads?: number;
  xla?: 'auto' | XlaScope;
  /** How many devices share each batch: GPUs, or logical devices of the CPU. Defaults to 1. */
  replicas?: number;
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

async function load(options: EngineOptions): Promise<Loaded> {
  const { device, threads = describeCpu().cores, replicas = 1, log = logToStderr } = options;
  const { bindingPath, build, env } = await ensureBinding({ build: device === 'cpu' ? 'cpu' : undefined, log });
  // TensorFlow reads all of these once, as its library loads.
  const defaults = { TF_CPP_MIN_LOG_LEVEL: '3', TF_ENABLE_ONEDNN_OPTS: '1', TF_FORCE_GPU_ALLOW_GROWTH: 'true' };
  for (const [name, value] of Object.entries(defaults)) process.env[name] ??= value;
  const config = Buffer.from(encodeConfig({ deviceCounts: { CPU: replicas } })).toString('hex');
  Object.assign(process.env, env, {
    TFJS_BINDING_PATH: bindingPath,
    // Joined messages merge, so a caller can give more of TensorFlow's ConfigProto.
    TFJS_CONFIG_PROTO: `${process.env.TFJS_CONFIG_PROTO ?? ''}${config}`,
    TF_NUM_INTRAOP_THREADS: String(threads),
    // Two ops at a time keep the cores busy while a small op runs on one.
    TF_NUM_INTEROP_THREADS: String(Math.max(Math.min(threads, 2), replicas)),
  });
  createRequire(import.meta.url)('@tensorflow/tfjs-node-gpu');
  interceptBackend();
  watchMemory();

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
 * Loads TensorFlow, setting it up first if this machine has not yet. The first call fixes the devices and the threads
 * for the process; every call sets the precision, the XLA scope and the replicas.
 */
export async function startEngine(options: EngineOptions = {}): Promise<EngineInfo> {
  const { build, device, threads } = await (loading ??= load(options));
  if (options.device === 'gpu' && device === 'cpu') {
    throw new MedalistError('engine', `A GPU was asked for, but none can be used. ${whyNoGpu(build)}`);
  }
  if (options.device === 'cpu' && device === 'gpu') {
    throw new MedalistError('engine', 'This process already runs on the GPU. Start a new one with --device cpu.');
  }
  const { precision: askedPrecision = 'auto', xla: askedXla = 'auto', replicas = 1 } = options;
  const available = trainingDevices().length;
  if (replicas > available) {
    const remedy = device === 'gpu' ? 'Lower it, or check CUDA_VISIBLE_DEVICES.' : 'Start a new process for it.';
    throw new MedalistError(
      'engine',
      `replicas is ${replicas}, but this process has only ${available} ${device.toUpperCase()}. ${remedy}`,
    );
  }
  const precision = askedPrecision === 'auto' ? (hasFastBf16(device) ? 'bf16' : 'fp32') : askedPrecision;
  const xla = askedXla === 'auto' ? (device === 'gpu' ? 'whole' : 'fused') : askedXla;
  setExecution({ precision, xla, replay: true, replicas });
  return { device, precision, threads, xla };
}
