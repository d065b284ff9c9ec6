import type { TokenMarks } from '@medalist/tasks';
import { loadTokenizer } from '@medalist/tokenize';

const CLAUSE_ENDS = [',', '.', ';', '!', '?', '，', '。', '；', '！', '？'];

/** The ids that a tokenizer puts around texts, and those that end a clause. */
export async function readMarks(tokenizerFolder: string): Promise<TokenMarks> {
  const { truncate, idOf } = await loadTokenizer(tokenizerFolder);
  return {
    special: new Set(truncate([[], []], { maxTokens: Number.MAX_SAFE_INTEGER }).ids),
    clauseEnds: new Set(CLAUSE_ENDS.flatMap((mark) => idOf(mark) ?? [])),
  };
}
