export { type Binding, ensureBinding } from './binding.ts';
export { type Cpu, describeCpu } from './cpu.ts';
export { findNvidiaCards, type NvidiaCard, whyNoGpu } from './gpu.ts';
export type { Build } from './releases.ts';
export { cacheFolder } from './cache.ts';
export { runDoctor } from './doctor/report.ts';
export { copyEngine } from './copy.ts';
