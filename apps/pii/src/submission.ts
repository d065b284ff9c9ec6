import { MedalistError } from '@medalist/core';
import { quote, readRows } from '@medalist/data';
import type { TagSubmission } from '@medalist/workflow';
import { SCORED_TYPES } from './types.ts';

const LABELS = SCORED_TYPES.flatMap((type) => [`B-${type}`, `I-${type}`]);
const COLUMNS = { document: { kind: 'text' }, token: { kind: 'integer' }, label: { kind: 'text' } } as const;

/** One row for each token that is not O. */
export const submission: TagSubmission = {
  header: ['row_id', ...Object.keys(COLUMNS)],
  toRow: ({ document, word, tag }, index) => [index, document, word, tag],
  async *read(path) {
    for await (const { values, where } of readRows(path, COLUMNS)) {
      const { document, token } = values;
      const label = values.label.trim();
      if (token < 0) {
        throw new MedalistError('input', `${where}: token ${token} is no position. Count tokens from 0.`);
      }
      if (!LABELS.includes(label)) {
        const remedy = `Write B- or I- and one of ${SCORED_TYPES.join(', ')}, and leave out tokens that are O.`;
        throw new MedalistError('input', `${where}: ${quote(label)} is no label. ${remedy}`);
      }
      yield { document, word: token, tag: label, where };
    }
  },
};
