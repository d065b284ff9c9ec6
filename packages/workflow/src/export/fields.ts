// What the exports of all tasks say of themselves.
import type { EncoderConfig } from '@medalist/models';
import type { Tokenizer } from '@medalist/tokenize';

/** Transformers' fields for a head's labels. A name that is there twice stands for its first place. */
export function labelFields(names: readonly string[]) {
  return {
    id2label: Object.fromEntries(names.entries()),
    label2id: Object.fromEntries(names.map((name) => [name, names.indexOf(name)])),
  };
}

/** Whether the model tells the texts of a pair apart by token types. */
export function takesTypes({ typeCount }: EncoderConfig, tokenizer: Tokenizer): boolean {
  return typeCount > 1 && tokenizer.truncate([[0], [0]], { maxTokens: Number.MAX_SAFE_INTEGER }).typeIds.includes(1);
}

export const notesWhere = (...cases: [applies: unknown, note: string][]) =>
  cases.flatMap(([applies, note]) => (applies ? note : []));
