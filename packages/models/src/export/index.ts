export { configFields } from '../pretrained/config-fields.ts';
export { type OnnxFeeds, runOnnx, writeOnnx } from './onnx-file.ts';
export { OnnxGraph } from './onnx-graph.ts';
export { paddedInput, tokenPorts, type TokenValues } from './padded.ts';
export {
  type Dense,
  hasStandardClass,
  type StandardHead,
  type StandardModel,
  toBareModel,
  toStandardModel,
  writeStandardModel,
} from './standard-model.ts';
export { translate, type Translation } from './translation.ts';
