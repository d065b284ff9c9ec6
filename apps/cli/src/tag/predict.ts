import { type Entity, readColumnNames, type TaggedDocument, writeEntities } from '@medalist/data';
import { type Context, counted, formatCount, openTagger, shownPath, type Tagger } from '@medalist/workflow';
import { describeRenaming, renameClashing } from '../added-columns.ts';
import { roundConfidence } from '../words.ts';
import { chooseReading, describeLayout, type OpenTagRun } from './recipe.ts';

export async function findEntities(tagger: Tagger, documents: readonly TaggedDocument[]): Promise<Entity[][]> {
  return (await tagger.tag(documents)).map((entities) =>
    entities.map((entity) => ({ ...entity, confidence: roundConfidence(entity.confidence ?? 1) })),
  );
}

export async function tagFile(
  opened: OpenTagRun,
  { input, output, text }: { input: string; output: string; text: string | undefined },
  context: Context,
): Promise<void> {
  const { screen } = context;
  const { options, layout } = await chooseReading(input, opened.columns, { text, labels: 'ignored' });
  screen.line(`The file holds ${describeLayout(layout)}.`);
  const tagger = await openTagger({}, opened, { note: screen.line, resident: true });
  let [documentCount, entityCount] = [0, 0];

  async function find(documents: readonly TaggedDocument[]): Promise<Entity[][]> {
    if (documentCount > 0) screen.progress('Tagging', null, counted(documentCount, 'document'));
    const found = await findEntities(tagger, documents);
    documentCount += documents.length;
    for (const entities of found) entityCount += entities.length;
    return found;
  }
  async function rename(added: readonly string[]): Promise<Record<string, string>> {
    const moves = renameClashing(await readColumnNames(input, [options.text ?? 'text']), added);
    describeRenaming(moves).forEach((line) => screen.line(line));
    return moves;
  }

  await writeEntities({ input, output, text: options.text, rename, find }).finally(() => tagger.close());
  const entities = entityCount === 1 ? '1 entity' : `${formatCount(entityCount)} entities`;
  screen.line(`Wrote ${counted(documentCount, 'document')} with ${entities} to ${shownPath(context, output)}.`);
}
