import { targetSchema } from '@medalist/data';
import { classifyConfig } from '@medalist/workflow';
import { z } from 'zod';

const kindSchema = targetSchema.shape.kind;

export type LabelKind = z.infer<typeof kindSchema>;

const trainingShape = {
  ...classifyConfig.shape,
  /** Of the columns with one class per row. */
  metric: z.enum(['accuracy', 'macro_f1', 'roc_auc']).default('accuracy'),
  /** What an empty multi-label cell means: that nobody has labelled the row, or that no label applies. */
  emptyLabels: z.enum(['unlabelled', 'none']).default('unlabelled'),
};

/** What a user may set. The keys of its own steer how label columns are read, and a run stores only the outcome. */
export const askedSettings = z.strictObject({
  ...trainingShape,
  /** One for all label columns or one for each, as a list or parted by commas. */
  labelKinds: z
    .preprocess(
      (kinds) => (typeof kinds === 'string' ? kinds.split(',').map((kind) => kind.trim()) : kinds),
      z.array(z.enum(['auto', ...kindSchema.options])).min(1),
    )
    .default(['auto']),
  /** What parts the labels in a multi-label cell. Null takes it from the cells. */
  labelSeparator: z.string().min(1).nullable().default(null),
  /** Labels that differ only in letter case or spacing are one. */
  mergeSpellings: z.boolean().default(true),
});

export type Settings = z.infer<typeof askedSettings>;

const labelColumn = z.object({
  column: z.string(),
  kind: kindSchema,
  /** Null unless its cells are several labels without brackets. */
  separator: z.string().nullable(),
  /** Labels that also stand for their variants in case and spacing. Null where every spelling is its own label. */
  spellings: z.array(z.string()).readonly().nullable(),
});

export type LabelColumn = z.infer<typeof labelColumn>;

/** What a run stores: enough to read any other file as its training file was read. */
export const storedSettings = z.strictObject({
  ...trainingShape,
  textColumns: z.array(z.string()).min(1),
  idColumn: z.string().nullable(),
  labelColumns: z.array(labelColumn).min(1),
});

export type Config = z.infer<typeof storedSettings>;
