// Which wheels hold TensorFlow's libraries on each platform. They need no Python at run time.
import { MedalistError } from '@medalist/core';

export const TENSORFLOW_VERSION = '2.22.1';

export type Build = 'cpu' | 'cuda';

/** The one build that a bundle holds, which its script names. Undefined outside a bundle. */
export function bundledBuild(): Build | undefined {
  return (['cpu', 'cuda'] as const).find((build) => build === process.env.MEDALIST_BUNDLED_BUILD);
}

export interface Wheel {
  readonly name: string;
  readonly version: string;
  readonly megabytes: number;
  readonly sha256: string;
}

export interface Release {
  /** The name of its folder in the cache. */
  readonly name: string;
  /** The wheel tags to ask pip for. */
  readonly platformTags: readonly string[];
  readonly wheels: readonly Wheel[];
  /** What the binding links to, relative to the release's folder. */
  readonly libraries: readonly string[];
}

const TENSORFLOW_CPU_LINUX_X64 = {
  name: 'tensorflow-cpu',
  version: TENSORFLOW_VERSION,
  megabytes: 294,
  sha256: '4fa674e99660b3e0d875560f340700d984a2310bedfd6c7c1f025e958669588c',
};

const tensorflow = (megabytes: number, sha256: string): Wheel => ({
  name: 'tensorflow',
  version: TENSORFLOW_VERSION,
  megabytes,
  sha256,
});

/** TensorFlow's `and-cuda` extra, less NVSHMEM (684 MB), which only joins several GPUs. */
const CUDA_WHEELS = (
  [
    ['cublas', '12.9.3.13', 581, 'd7d51055f161b317c7105ddaae90e71eda059026074ffef93cf7cde2886bfe72'],
    ['cuda-cupti', '12.9.79', 11, '096bcf334f13e1984ba36685ad4c1d6347db214de03dbb6eebb237b41d9d934f'],
    ['cuda-nvcc', '12.9.86', 41, '5d6a0d32fdc7ea39917c20065614ae93add6f577d840233237ff08e9a38f58f0'],
    ['cuda-nvrtc', '12.9.86', 90, '210cf05005a447e29214e9ce50851e83fc5f4358df8b453155d5e1918094dcb4'],
    ['cuda-runtime', '12.9.79', 3, '25bba2dfb01d48a9b59ca474a1ac43c6ebf7011f1b0b8cc44f54eb6ac48a96c3'],
    // The oldest cuDNN that TensorFlow accepts: later ones drop older cards.
    ['cudnn', '9.10.2.21', 707, '949452be657fa16687d0930933f032835951ef0892b37d2d53824d1a84dc97a8'],
    ['cufft', '11.4.1.4', 201, 'c67884f2a7d276b4b80eb56a79322a95df592ae5e765cf1243693365ccab4e28'],
    ['curand', '10.3.10.19', 68, '49b274db4780d421bd2ccd362e1415c13887c53c214f0d4b761752b8f9f6aa1e'],
    ['cusolver', '11.7.5.82', 338, '15da72d1340d29b5b3cf3fd100e3cd53421dde36002eda6ed93811af63c40d88'],
    ['cusparse', '12.5.10.65', 366, '73060ce019ac064a057267c585bf1fd5a353734151f87472ff02b2c5c9984e78'],
    ['nccl', '2.32.7', 337, 'bd5afed3ab97da24cfa7986abf061f84cb651f507d6b46ab12a0518f45cf5a4b'],
    ['nvjitlink', '12.9.86', 40, 'e3f1171dbdc83c5932a45f0f4c99180a70de9bd2718c1ab77d14104f6d7147f9'],
  ] as const
).map(([name, version, megabytes, sha256]): Wheel => ({ name: `nvidia-${name}-cu12`, version, megabytes, sha256 }));

const LINUX_LIBRARIES = ['tensorflow/libtensorflow_cc.so.2', 'tensorflow/libtensorflow_framework.so.2'];

/**
 * TensorFlow's search path omits these, and LD_LIBRARY_PATH cannot change in a running process. Linking the binding to
 * them loads them first, so that a later `dlopen` by name finds them.
 */
const UNSEARCHED_CUDA_LIBRARIES = [
  'nvidia/cuda_nvrtc/lib/libnvrtc.so.12',
  'nvidia/cuda_nvrtc/lib/libnvrtc-builtins.so.12.9',
  'nvidia/nvjitlink/lib/libnvJitLink.so.12',
  'nvidia/curand/lib/libcurand.so.10',
];

/** Holds XLA's `ptxas` and `libdevice`, relative to the CUDA release's folder. */
export const CUDA_COMPILER_FOLDER = 'nvidia/cuda_nvcc';

/** The one platform with a CUDA build. */
export const CUDA_PLATFORM = 'linux-x64';

const RELEASES: Record<string, Omit<Release, 'name'>> = {
  'linux-x64-cpu': {
    platformTags: ['manylinux_2_27_x86_64'],
    wheels: [TENSORFLOW_CPU_LINUX_X64],
    libraries: LINUX_LIBRARIES,
  },
  'linux-x64-cuda': {
    platformTags: ['manylinux_2_27_x86_64', 'manylinux_2_25_x86_64', 'manylinux2014_x86_64', 'manylinux2010_x86_64'],
    wheels: [tensorflow(635, '9fcc027f029c4b319be79367f0e261bd8ee5b9e3e5857b15c7352ff2590de2e8'), ...CUDA_WHEELS],
    libraries: [...LINUX_LIBRARIES, ...UNSEARCHED_CUDA_LIBRARIES],
  },
  'linux-arm64-cpu': {
    platformTags: ['manylinux_2_27_aarch64'],
    wheels: [tensorflow(304, '60fed101f0930b8a751e49922ff20d9735c2df70c0870204ce5e29bca3ad72c9')],
    libraries: LINUX_LIBRARIES,
  },
  'darwin-arm64-cpu': {
    platformTags: ['macosx_12_0_arm64'],
    wheels: [tensorflow(245, '1924b5c8fe3c3bf2a8590f72a1a45dfeeb988f33c5a69786471e6073e8bbfeaa')],
    libraries: ['tensorflow/libtensorflow_cc.2.dylib', 'tensorflow/libtensorflow_framework.2.dylib'],
  },
};

/** Such as `linux-x64`. */
export function currentPlatform(): string {
  return `${process.platform}-${process.arch}`;
}

function whyUnsupported(platform: string): string {
  if (platform.startsWith('win32')) {
    return (
      "TensorFlow's Windows library cannot be loaded without Python. Run Medalist in WSL2 (`wsl --install`), " +
      'where NVIDIA cards work too.'
    );
  }
  if (`${platform}-cpu` in RELEASES) {
    return `TensorFlow has a CUDA build for ${CUDA_PLATFORM} only, and this is ${platform}. Use --device cpu.`;
  }
  const rosetta = platform === 'darwin-x64' ? ' On Apple silicon, install the arm64 build of Node.' : '';
  return `TensorFlow ${TENSORFLOW_VERSION} has no build for ${platform}. Supported: Linux x64, Linux arm64 and macOS arm64.${rosetta}`;
}

export function releaseFor(platform: string, build: Build): Release {
  const release = RELEASES[`${platform}-${build}`];
  if (release === undefined) throw new MedalistError('engine', whyUnsupported(platform));
  return { name: `tensorflow-${TENSORFLOW_VERSION}-${platform}-${build}`, ...release };
}

export function downloadMegabytes(release: Release): number {
  return release.wheels.reduce((total, wheel) => total + wheel.megabytes, 0);
}
