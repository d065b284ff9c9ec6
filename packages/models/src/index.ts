export { type TokenIds, tokenTensors } from './encoder/embeddings.ts';
export { createEncoder, encode, type Encoder, type EncoderInput } from './encoder/encoder.ts';
export type { Reads } from './encoder/layer.ts';
export * from './files.ts';
export { attendFromRows, createAttention } from './layers/attention.ts';
export { createLayout, type Layout, type LayoutShape } from './layers/layout.ts';
export { createLinear, linear } from './layers/linear.ts';
export { meanOfTokens } from './layers/pooling.ts';
export { initialValues, type Scope, type Weight, type WeightSpec, WeightStore, within } from './weights.ts';
