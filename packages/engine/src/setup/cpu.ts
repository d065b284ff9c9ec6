import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { readSystemFile } from './system-files.ts';

export interface Cpu {
  readonly name: string;
  /** The logical cores that this process may use, given its affinity and its container's quota. */
  readonly cores: number;
  /** Whether it has bf16 instructions. Without them bf16 is slower than fp32. */
  readonly hasBf16: boolean;
}

/** `/a/b` gives `/`, `/a` and `/a/b`. */
function withAncestors(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'));
}

/** The tightest CPU quota on this process's control group and those above it, in cores. Node 20 ignores it. */
function quotaCores(root: string): number {
  const read = (...path: string[]): string => readSystemFile(join(root, ...path));
  const quotas = read('proc/self/cgroup')
    .split('\n')
    .flatMap((line) => {
      const [, controllers, path] = /^\d+:([^:]*):(.*)$/.exec(line) ?? [];
      if (controllers === undefined || path === undefined) return [];
      return withAncestors(path).map((group) => {
        if (controllers === '') return read('sys/fs/cgroup', group, 'cpu.max').split(' ');
        if (!controllers.split(',').includes('cpu')) return [];
        return ['cpu.cfs_quota_us', 'cpu.cfs_period_us'].map((file) => read('sys/fs/cgroup/cpu', group, file));
      });
    });
  // No limit is written `max` or -1.
  return Math.min(...quotas.map(([quota, period]) => Number(quota) / Number(period)).filter((cores) => cores > 0));
}

/** `root` is where /proc and /sys are. */
export function describeCpu(root = '/'): Cpu {
  const info = readSystemFile(join(root, 'proc/cpuinfo'));
  return {
    name: /^model name\s*: (.*)$/m.exec(info)?.[1] ?? cpus()[0]?.model ?? process.arch,
    cores: Math.max(1, Math.min(availableParallelism(), Math.floor(quotaCores(root)))),
    hasBf16: /\b(avx512|amx)_bf16\b/.test(info),
  };
}
