export type { BlendRows } from './method.ts';
export {
  applyBlend,
  BLEND_METHOD_NAMES,
  type BlendMethodName,
  blendTraits,
  crossValidateBlend,
  fitBlend,
  type FittedBlend,
  fittedBlendSchema,
} from './methods.ts';
export { rankShares } from './rank-mean.ts';
export { trees as boostedTrees } from './trees.ts';
