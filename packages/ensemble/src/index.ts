export * from './blend/index.ts';
export * from './calibration/index.ts';
export * from './tfidf/index.ts';
export { type NearestOptions, nearestTexts, type NearText } from './nearest.ts';
