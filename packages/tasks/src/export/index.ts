export { openStoredClassifier, type StoredClassifier } from './classify.ts';
export type { StoredModel } from './stored.ts';
export { openStoredSpanModel, openStoredTagger } from './tokens.ts';
