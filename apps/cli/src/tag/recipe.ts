// From a tag run's config to the task that it stands for.
import {
  type DocumentLayout,
  documentLayout,
  type DocumentOptions,
  quote,
  readDocuments,
  type TaggedDocument,
} from '@medalist/data';
import { ENTITY_F1, openTagRun, type Recipe, type RunFiles, tagConfig, tagTask } from '@medalist/workflow';
import { z } from 'zod';
import { unlessRefused } from '../refusals.ts';

export const TAG_APP = 'medalist-tag';

/** Each is null where the file's layout is left to say. */
const columnsSchema = z.object({
  textColumn: z.string().nullable().default(null),
  labelColumn: z.string().nullable().default(null),
  idColumn: z.string().nullable().default(null),
});

export const storedTagSettings = z.strictObject({ ...tagConfig.shape, ...columnsSchema.shape });

export type TagColumns = z.infer<typeof columnsSchema>;
export type TagRunConfig = z.infer<typeof storedTagSettings>;

export function optionsOf({ textColumn, labelColumn, idColumn }: TagColumns): DocumentOptions {
  return { text: textColumn ?? undefined, label: labelColumn ?? undefined, id: idColumn ?? undefined };
}

/** Numbered from 0 unless an id column was named, since the sentences of one document often share its id. */
export async function* readLabelled(path: string, columns: TagColumns): AsyncGenerator<TaggedDocument> {
  let count = 0;
  for await (const document of readDocuments(path, { ...optionsOf(columns), labels: 'required' })) {
    yield columns.idColumn === null ? { ...document, id: String(count++) } : document;
  }
}

export function tagRecipeOf(columns: TagColumns): Recipe<TagRunConfig> {
  const task = tagTask<TagRunConfig>({ read: (path) => readLabelled(path, columns), metric: ENTITY_F1 });
  return { name: TAG_APP, settings: storedTagSettings, task };
}

export type OpenTagRun = Awaited<ReturnType<typeof openTagged>>;

/** A tag run or a blend, of this command or of an app. */
export async function openTagged({ folder }: RunFiles) {
  const member = await openTagRun(folder);
  return { ...member, columns: columnsSchema.parse(member.manifest.config) };
}

export function describeLayout({ layout, columns }: DocumentLayout): string {
  if (layout === 'lines') return 'one text on each line';
  if (layout === 'conll') {
    const tags = columns.tag === undefined ? '' : ` and tags in column ${columns.tag + 1}`;
    return `CoNLL, with words in column ${columns.word + 1}${tags}`;
  }
  const labels =
    columns.label === undefined ? '' : ` and ${layout === 'spans' ? 'spans' : 'tags'} in ${quote(columns.label)}`;
  return `${layout === 'tokens' ? 'tokens' : 'texts'} in ${quote(columns.tokens ?? columns.text ?? '')}${labels}`;
}

/** How to read a new file: by the columns typed now, then by the run's if the file has them, or else as it is recognised. */
export async function chooseReading(file: string, columns: TagColumns, typed: DocumentOptions) {
  const stored = optionsOf(columns);
  const read = async (options: DocumentOptions) => ({ options, layout: await documentLayout(file, options) });
  const asTrained = { ...typed, text: typed.text ?? stored.text, label: typed.label ?? stored.label };
  return (await unlessRefused(read(asTrained))) ?? read(typed);
}
