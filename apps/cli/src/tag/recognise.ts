// Which task a training file is for, where the command does not say.
import { documentLayout, normaliseName, quote, readDocuments } from '@medalist/data';
import { chooseColumns, type ColumnRequest } from '../profile/columns.ts';
import { unlessRefused } from '../refusals.ts';

async function hasEntity(file: string, options: { text: string | undefined; label: string | undefined }) {
  for await (const { tags } of readDocuments(file, options)) if (tags?.some((tag) => tag !== 'O')) return true;
  return false;
}

/** Spans beside a column that can be classified may be a mere annotation, so there the class wins, with a hint. */
export async function recogniseTask(request: ColumnRequest, note: (text: string) => void): Promise<'classify' | 'tag'> {
  const { file, texts, labels } = request;
  if (texts.length > 1 || labels.length > 1) return 'classify';
  const options = { text: texts[0], label: labels[0] };
  const found = await unlessRefused(documentLayout(file, options));
  if (found?.layout === 'conll') return 'tag';
  if (!found?.labelled || found.layout === 'lines') return 'classify';
  const tagged = await unlessRefused(hasEntity(file, options));
  if (tagged === false) return 'classify';
  if (found.layout === 'tokens') return 'tag';
  const spans = found.columns.label ?? '';
  const roles = await unlessRefused(chooseColumns(request));
  if (!roles || roles.labels.map(normaliseName).includes(normaliseName(spans))) return 'tag';
  note(
    `This classifies ${roles.labels.map(quote).join(', ')}. To learn the spans in ${quote(spans)} instead, add --task tag.`,
  );
  return 'classify';
}
