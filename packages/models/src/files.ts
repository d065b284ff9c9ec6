// Everything about models that is files: none of it loads the engine.
export { openSafetensors, type Safetensors, type TensorSource, writeSafetensors } from './checkpoint/safetensors.ts';
export type { HostTensor } from './checkpoint/tensors.ts';
export type { DownloadProgress } from './hub/client.ts';
export { fingerprintModel } from './hub/fingerprint.ts';
export { type ResolvedModel, resolveModel, type ResolveOptions } from './hub/resolve.ts';
export { type EncoderConfig, encoderConfig, newEncoderConfig, readEncoderConfig } from './pretrained/config.ts';
export { encoderShapes } from './pretrained/names.ts';
export { type EncoderWeights, openEncoderWeights } from './pretrained/weights.ts';
export { type EncoderSource, writeEncoderConfig, writeEncoderFolder } from './pretrained/write.ts';
