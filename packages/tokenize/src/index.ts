export type { Encoding } from './encode.ts';
export type { TruncateOptions, Truncation, WindowOptions } from './fit.ts';
export { fingerprintTokenizer, tokenizerFiles } from './folder.ts';
export { tokensOfSpan } from './spans.ts';
export type { ModelInput } from './template.ts';
export { loadTokenizer, type Tokenizer } from './tokenizer.ts';
export {
  readTokens,
  type Sequences,
  type TokenInput,
  tokenizeExamples,
  type TokenizeJob,
  type TruncationReport,
} from './tokens-file.ts';
