export { fitTfidf } from './fit.ts';
export { readTfidf, tfidfFromJson, tfidfToJson, writeTfidf } from './model-file.ts';
export type { TextRows, TfidfModel } from './model.ts';
export { predictTfidf } from './predict.ts';
export { type TfidfSettings, tfidfSettings } from './settings.ts';
