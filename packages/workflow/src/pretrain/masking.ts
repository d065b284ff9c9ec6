import type { MaskedLmSettings, Masking } from '@medalist/tasks';
import { createMasker, maskedCount, type TokenTable } from '@medalist/tokenize';

export function createMasking(table: TokenTable, settings: MaskedLmSettings): Masking {
  const { maskShare: share, maskWholeWords: wholeWord, maskNgrams: ngramShares } = settings;
  const maskable = (ids: Int32Array) => ids.reduce((sum, id) => sum + (table.isSpecial[id] ? 0 : 1), 0);
  return {
    count: (ids) => Math.min(maskedCount(ids.length, share), maskable(ids)),
    apply: createMasker(table, { share, wholeWord, ngramShares }),
    // Rounding adds less than one to each row.
    limit: (tokenCount, rowCount) => Math.ceil(share * tokenCount) + rowCount,
  };
}
