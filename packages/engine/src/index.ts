export { type Execution, execution, type Precision, withExecution, type XlaScope } from './execution.ts';
export { gradientsOf } from './gradients.ts';
export { rawOp } from './native/backend.ts';
export { fuse, record, type Recorded } from './recording/record.ts';
export { type EngineInfo, type EngineOptions, startEngine } from './start.ts';
export { type Tensor, tf } from './tfjs.ts';
export { Variable } from './variable.ts';
