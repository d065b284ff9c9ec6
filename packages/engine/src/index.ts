export { type Execution, type Precision, withExecution, type XlaScope } from './execution.ts';
export { gradientsOf, recomputed, withGradient } from './gradients.ts';
export { MEMORY_REMEDY } from './memory.ts';
export { rawOp } from './native/backend.ts';
export { isOnGpu, nativeTensorCount } from './native/binding.ts';
export { type Activation, biasedActivation, gatedActivation } from './ops/activation.ts';
export { attention, attentionGradient, type DistanceTables, type Heads } from './ops/attention.ts';
export { attentionContext } from './ops/attention-by-head.ts';
export { addBias, gatherRows, project, weightGradient } from './ops/dense.ts';
export { distancesFor } from './ops/distances.ts';
export { type Dropout, dropout, type DropoutSource, noDropout, seededDropout } from './ops/dropout.ts';
export { HIDDEN, localAttention, localAttentionGradient } from './ops/local-attention.ts';
export { layerNorm } from './ops/norm.ts';
export { forProduct } from './ops/precision.ts';
export { rotateQueriesAndKeys } from './ops/rotary.ts';
export { scan } from './ops/scan.ts';
export { fuse, record, type Recorded } from './recording/record.ts';
export { recordAcrossDevices, replicaCount } from './recording/replicas.ts';
export { traceOps, type TracedOp, type TracedTensor, type Tracer } from './recording/trace.ts';
export {
  type Build,
  cacheFolder,
  copyEngine,
  describeCpu,
  ensureBinding,
  findNvidiaCards,
  runDoctor,
} from './setup/index.ts';
export { type EngineInfo, type EngineOptions, startEngine } from './start.ts';
export { computeValues, type Tensor, tf } from './tfjs.ts';
export { Variable } from './variable.ts';
