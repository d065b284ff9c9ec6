export { classWeights, type ClassWeighting } from './class-weights.ts';
export { type ContrastiveOptions, supervisedContrastive } from './contrastive.ts';
export { crossEntropy, type CrossEntropyOptions } from './cross-entropy.ts';
export { type DiceOptions, selfAdjustingDice } from './dice.ts';
export { binaryCrossEntropy, squaredError } from './element-wise.ts';
export { focal, type FocalOptions } from './focal.ts';
export { symmetricBinaryKl, symmetricKl } from './symmetric-kl.ts';
