// What is known about NVIDIA cards without loading TensorFlow, which falls back to the CPU and does not say why.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Build, bundledBuild, CUDA_PLATFORM, currentPlatform } from './releases.ts';
import { listSystemFolder, readSystemFile } from './system-files.ts';

export interface NvidiaCard {
  readonly name: string;
  /** Such as 8.6. bf16 needs 8.0. */
  readonly computeCapability: number;
  readonly memoryMiB: number;
  readonly driver: string;
}

export interface GpuSurvey {
  readonly platform: string;
  readonly cards: readonly NvidiaCard[];
  /** What `nvidia-smi` said, if it is installed and listed no card. */
  readonly driverComplaint: string | undefined;
  /** Whether a card is plugged in, whatever the state of its driver. */
  readonly isOnBus: boolean;
  readonly visibleDevices: string | undefined;
}

/** The first driver for CUDA 12. */
const MINIMUM_DRIVER = 525;

const SMI_ARGUMENTS = ['--query-gpu=name,compute_cap,memory.total,driver_version', '--format=csv,noheader,nounits'];
const SMI_TIMEOUT_MS = 30_000;

function askDriver(): Pick<GpuSurvey, 'cards' | 'driverComplaint'> {
  const { error, stdout, stderr } = spawnSync('nvidia-smi', SMI_ARGUMENTS, {
    encoding: 'utf8',
    timeout: SMI_TIMEOUT_MS,
  });
  if (error) return { cards: [], driverComplaint: error.message.includes('ENOENT') ? undefined : error.message };
  // Memory reads `[N/A]` on cards that share the host's.
  const cards = [...stdout.matchAll(/^(.+), (\d+\.\d+), (.+), (\d[\d.]*)\s*$/gm)].map(
    ([, name = '', capability, memory, driver = '']) => ({
      name,
      computeCapability: Number(capability),
      memoryMiB: Number(memory) || 0,
      driver,
    }),
  );
  return { cards, driverComplaint: cards.length > 0 ? undefined : `${stdout}${stderr}`.trim().split('\n')[0] };
}

function isCardOnBus(): boolean {
  const [bus, nvidiaVendor, displayClass] = ['/sys/bus/pci/devices', '0x10de', '0x03'];
  return listSystemFolder(bus).some(
    (device) =>
      readSystemFile(join(bus, device, 'vendor')) === nvidiaVendor &&
      readSystemFile(join(bus, device, 'class')).startsWith(displayClass),
  );
}

export function surveyGpus(): GpuSurvey {
  return {
    platform: currentPlatform(),
    ...askDriver(),
    isOnBus: isCardOnBus(),
    visibleDevices: process.env.CUDA_VISIBLE_DEVICES,
  };
}

/** The cards that the NVIDIA driver lists, whatever CUDA_VISIBLE_DEVICES says. */
export function findNvidiaCards(): readonly NvidiaCard[] {
  return askDriver().cards;
}

/** CUDA stops reading the list at its first invalid entry. */
function hidesEveryCard(visibleDevices: string, cardCount: number): boolean {
  const first = visibleDevices.split(',')[0]?.trim() ?? '';
  return /^\d+$/.test(first) ? Number(first) >= cardCount : !/^(GPU|MIG)-/.test(first);
}

/** What keeps the CUDA build from using a card, and the remedy; undefined if nothing is known to. */
export function gpuObstacle(survey: GpuSurvey): string | undefined {
  const { platform, cards, driverComplaint, isOnBus, visibleDevices } = survey;
  const installDriver = `Install NVIDIA's driver, ${MINIMUM_DRIVER} or later, and reboot`;
  const [card] = cards;
  if (platform !== CUDA_PLATFORM) {
    return `GPU training needs an NVIDIA card on Linux x64 (or WSL2), and this is ${platform}. Use --device cpu.`;
  }
  if (driverComplaint !== undefined) {
    return `The NVIDIA driver is too old, is not running or finds no card: nvidia-smi says "${driverComplaint}". ${installDriver}.`;
  }
  if (card === undefined) {
    return isOnBus
      ? `There is an NVIDIA card but no driver (no nvidia-smi). ${installDriver}; start a container with --gpus all.`
      : 'No NVIDIA card was found. Use --device cpu, or a machine with one; start a container with --gpus all.';
  }
  if (Number.parseInt(card.driver, 10) < MINIMUM_DRIVER) {
    return `NVIDIA driver ${card.driver} is too old for CUDA 12. ${installDriver}.`;
  }
  if (visibleDevices !== undefined && hidesEveryCard(visibleDevices, cards.length)) {
    return `CUDA_VISIBLE_DEVICES is "${visibleDevices}", which hides every card. Unset it, or set it to 0.`;
  }
  return undefined;
}

export function defaultBuild(): Build {
  return bundledBuild() ?? (gpuObstacle(surveyGpus()) === undefined ? 'cuda' : 'cpu');
}

/** The cause and remedy when a GPU was asked for and TensorFlow sees none. `loaded` is the build in this process. */
export function whyNoGpu(loaded: Build = 'cuda', survey = surveyGpus()): string {
  const obstacle = gpuObstacle(survey);
  if (obstacle !== undefined) return obstacle;
  if (bundledBuild() === 'cpu') return "This bundle holds TensorFlow's CPU build. Bundle again with --device gpu.";
  if (loaded === 'cpu') return "This process has loaded TensorFlow's CPU build. Start a new one with --device gpu.";
  const names = survey.cards.map((card) => `${card.name} (compute capability ${card.computeCapability})`).join(', ');
  return (
    `The driver lists ${names}, but TensorFlow could not use it. Run again with TF_CPP_MIN_LOG_LEVEL=0 to see its ` +
    'reason, and check CUDA_VISIBLE_DEVICES and that LD_LIBRARY_PATH names no other CUDA libraries.'
  );
}
