// The findings that need no TensorFlow.
import { existsSync, statfsSync } from 'node:fs';
import { homedir, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { describeCpu } from '../cpu.ts';
import { gpuObstacle, type GpuSurvey } from '../gpu.ts';
import type { Finding } from './finding.ts';

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

export function nodeFinding(version: string): Finding {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? { status: 'ok', topic: 'Node', text: version }
    : { status: 'FAIL', topic: 'Node', text: `${version} is too old. Install Node 20.19 or later.` };
}

export function cpuFinding(): Finding {
  const { name, cores, hasBf16 } = describeCpu();
  const bf16 = hasBf16 ? 'with bf16 instructions' : 'no bf16 instructions (it trains in fp32)';
  return { status: 'ok', topic: 'CPU', text: `${name}, ${cores} usable ${cores === 1 ? 'core' : 'cores'}, ${bf16}` };
}

export function memoryFinding(): Finding {
  return {
    status: 'ok',
    topic: 'Memory',
    text: gigabytes(Math.min(totalmem(), process.constrainedMemory() || Infinity)),
  };
}

export function diskFinding(cache: string, neededBytes: number): Finding {
  let folder = cache;
  while (!existsSync(folder)) folder = dirname(folder);
  const { bavail, bsize } = statfsSync(folder);
  const free = `${gigabytes(bavail * bsize)} free for ${cache}`;
  if (bavail * bsize >= neededBytes) return { status: 'ok', topic: 'Disk', text: free };
  const remedy = `TensorFlow needs about ${gigabytes(neededBytes)}: free some, or set MEDALIST_CACHE to a larger disk.`;
  return { status: 'FAIL', topic: 'Disk', text: `${free}. ${remedy}` };
}

export function gpuFinding(survey: GpuSurvey): Finding {
  const cards = survey.cards.map(
    (card) =>
      `${card.name}, compute capability ${card.computeCapability}, ${card.memoryMiB} MiB, driver ${card.driver}`,
  );
  const obstacle = gpuObstacle(survey);
  return obstacle === undefined
    ? { status: 'ok', topic: 'GPU', text: cards.join('\n') }
    : { status: 'note', topic: 'GPU', text: [...cards, obstacle, 'Training will use the CPU.'].join('\n') };
}

/** People paste this report into public threads, so it shows no token, and no address's login or query. */
function showVariable(name: string, value: string): string {
  if (/TOKEN$|SECRET|KEY|PASS/.test(name)) return `${name} is set`;
  return `${name}=${value.replace(/^(\w+:\/\/)?.*@/, '$1***@').replace(/\?.*/, '?***')}`;
}

export function hubFinding(env: NodeJS.ProcessEnv): Finding {
  const home = env.HF_HOME || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  const cache = env.HF_HUB_CACHE || join(home, 'hub');
  const variables = Object.keys(env)
    .filter((name) => name.startsWith('HF_') && env[name])
    .sort()
    .map((name) => showVariable(name, env[name] ?? ''));
  return { status: 'ok', topic: 'Hugging Face', text: [`models are cached in ${cache}`, ...variables].join('\n') };
}
