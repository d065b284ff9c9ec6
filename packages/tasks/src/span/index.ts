export type { PieceGuesses } from './decode.ts';
export type { SpanOutput, SpanPredictor } from './model.ts';
export { loadSpanModel } from './model-file.ts';
export { ANSWER_TYPES, NO_ANSWER, type PieceRange, type SpanRow, type SpanTarget } from './rows.ts';
export { type SpanSettings, spanSettings } from './settings.ts';
export { openSpanTrainer, type SpanTrainer } from './trainer.ts';
export type { PairFrame } from './windows.ts';
