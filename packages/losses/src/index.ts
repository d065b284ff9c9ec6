export { classWeights, type ClassWeighting } from './class-weights.ts';
export { crossEntropy, type CrossEntropyOptions } from './cross-entropy.ts';
export { binaryCrossEntropy, squaredError } from './element-wise.ts';
export { focal, type FocalOptions } from './focal.ts';
