// How one machine's GPUs or cores are shared among workers.
import { MedalistError } from '@medalist/core';

export interface Machine {
  cores: number;
  cardCount: number;
  /** CUDA_VISIBLE_DEVICES. */
  visibleDevices: string | undefined;
}

export interface Needs {
  device: 'auto' | 'cpu' | 'gpu';
  /** Of each job. */
  replicas: number;
  threads: number | null;
}

/** The environment of one worker at a time. */
export type Slot = Record<string, string>;

/** Beyond this, a model gains less from a core than another job would. */
const MOST_THREADS = 4;

function chooseDevices(visible: readonly string[], typed: string): string[] {
  const numbers = typed.split(',').map((text) => text.trim());
  return numbers.map((text, index) => {
    const device = /^\d+$/.test(text) ? visible[Number(text)] : undefined;
    if (device !== undefined && numbers.findIndex((other) => Number(other) === Number(text)) === index) return device;
    throw new MedalistError(
      'config',
      `--devices ${typed}: name each GPU once, by its number from 0 to ${visible.length - 1}, parted by commas.`,
    );
  });
}

/** `devices` counts among the GPUs that this process may see, so that no job leaves a scheduler's allocation. */
export function slotsOf(
  { cores, cardCount, visibleDevices }: Machine,
  { device, replicas, threads }: Needs,
  { devices, workers }: { devices: string | undefined; workers: number | undefined },
): Slot[] {
  const all = Array.from({ length: cardCount }, (_, index) => String(index));
  const listed = visibleDevices?.split(',').map((name) => name.trim());
  const visible = cardCount === 0 ? [] : (listed?.filter((name) => /^(\d+$|GPU-|MIG-)/.test(name)) ?? all);
  if (device === 'cpu' || (device === 'auto' && visible.length === 0)) {
    const share = threads ?? Math.min(Math.max(Math.floor(cores / 2), 1), MOST_THREADS);
    return Array.from({ length: workers ?? Math.max(Math.floor(cores / share), 1) }, () => ({}));
  }
  if (visible.length === 0) {
    throw new MedalistError('engine', 'A GPU was asked for, but none is visible. Use --device cpu, without --devices.');
  }
  const chosen = devices === undefined ? visible : chooseDevices(visible, devices);
  const count = Math.floor(chosen.length / replicas);
  if (count === 0 || count < (workers ?? 0)) {
    throw new MedalistError(
      'config',
      `${workers ?? 1} at a time with replicas=${replicas} need ${(workers ?? 1) * replicas} GPUs, and there are ` +
        `${chosen.length}. Lower replicas or --workers, or name more --devices.`,
    );
  }
  return Array.from({ length: workers ?? count }, (_, slot) => ({
    CUDA_VISIBLE_DEVICES: chosen.slice(slot * replicas, (slot + 1) * replicas).join(','),
    // The numbers of nvidia-smi. CUDA's own put the fastest card first.
    ...(listed ? {} : { CUDA_DEVICE_ORDER: 'PCI_BUS_ID' }),
  }));
}
