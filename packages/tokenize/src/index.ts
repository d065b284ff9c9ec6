export type { Encoding } from './encode.ts';
export type { TruncateOptions, Truncation, WindowOptions } from './fit.ts';
export { fingerprintTokenizer, tokenizerFiles } from './folder.ts';
export { InputEncoder, type Sequences, type TokenInput, type TruncationReport, windowStartsOf } from './sequences.ts';
export { tokensOfSpan } from './spans.ts';
export type { ModelInput } from './template.ts';
export { loadTokenizer, type Tokenizer } from './tokenizer.ts';
export { readTokens, readWindowStarts, tokenizeExamples, type TokenizeJob } from './tokens-file.ts';
