import { existsSync } from 'node:fs';
import { at, MedalistError } from '@medalist/core';
import {
  documentOf,
  type DocumentOptions,
  entitiesOf,
  type Entity,
  inBatches,
  readArrow,
  readDocuments,
  type TaggedDocument,
} from '@medalist/data';
import { entityScores, type MatchScores } from '@medalist/metrics';
import { type Context, counted, formatCount, openTagger, readFolds, splitRows, type Tagger } from '@medalist/workflow';
import { scoreTable } from '../evaluation.ts';
import { listNames, percent } from '../words.ts';
import { chooseReading, describeLayout, type OpenTagRun } from './recipe.ts';

interface Checked {
  truth: Entity[];
  found: Entity[];
  wasTrainedOn: boolean;
}

/** The texts that any of the run's models trained on. Null if the run's copy of them has been removed. */
async function readTrainedTexts({ run, folds }: OpenTagRun): Promise<Set<string> | null> {
  if (!existsSync(run.examples)) return null;
  const { columns } = await readArrow(run.examples, { text: 'text', split: 'text', firstCopy: 'int32' });
  const foldOfRow = await readFolds(run.folds);
  const rows = folds.flatMap((fold) => splitRows(columns, foldOfRow, fold).trainRows);
  return new Set(rows.map((row) => at(columns.text, row)));
}

/** With characters in place of words, so that a text's two cuts into words can be compared. */
function inCharacters({ starts, ends }: TaggedDocument, entities: readonly Entity[]): Entity[] {
  return entities.map(({ type, firstWord, endWord }) => {
    return { type, firstWord: at(starts, firstWord), endWord: at(ends, endWord - 1) };
  });
}

function scoresOf(checked: readonly Checked[]) {
  return entityScores(
    checked.map(({ truth }) => truth),
    checked.map(({ found }) => found),
  );
}

function explain(checked: readonly Checked[]): string {
  const { f, precision, recall } = scoresOf(checked);
  const meaning = `it finds ${percent(recall)} of the entities exactly, and ${percent(precision)} of its finds are right`;
  return `F1 ${f.toFixed(3)} on ${counted(checked.length, 'document')}: ${meaning}.`;
}

function describeScores(checked: readonly Checked[], { types }: Tagger): string[] {
  const scores = scoresOf(checked);
  const rowOf = ([name, own]: readonly [string, MatchScores]) =>
    [name, { ...own, f1: own.f, support: own.truePositives + own.falseNegatives }] as const;
  const unseen = [...scores.byType.keys()].filter((type) => !types.includes(type));
  const fresh = checked.filter(({ wasTrainedOn }) => !wasTrainedOn);
  const share = `${formatCount(checked.length - fresh.length)} of these ${counted(checked.length, 'document')}`;
  const warning = `Warning: the run was trained on ${share}, so the scores are better than new ones will get.`;
  return [
    ...(fresh.length < checked.length ? [warning] : []),
    '',
    `Entity ${explain(checked)}`,
    ...(fresh.length > 0 && fresh.length < checked.length ? [`  Without those trained on, ${explain(fresh)}`] : []),
    ...(unseen.length > 0 ? [`  The run never saw ${listNames(unseen)}. They count as missed.`] : []),
    ...scoreTable(['type', 'entities'], [...scores.byType, ['all', scores] as const].map(rowOf)),
  ];
}

export async function evaluateTags(
  { opened, file }: { opened: OpenTagRun; file: string },
  typed: DocumentOptions,
  { screen }: Context,
): Promise<void> {
  const { options, layout } = await chooseReading(file, opened.columns, typed);
  if (!layout.labelled) throw new MedalistError('input', `${file} has no tags or spans. To tag it, use predict.`);
  screen.line(`The file holds ${describeLayout(layout)}.`);
  const trainedTexts = await readTrainedTexts(opened);
  const tagger = await openTagger({}, opened, { note: screen.line, resident: true });
  const checked: Checked[] = [];
  let unlabelled = 0;
  try {
    for await (const batch of inBatches(readDocuments(file, options))) {
      if (checked.length > 0) screen.progress('Tagging', null, counted(checked.length, 'document'));
      const labelled = batch.filter(({ tags }) => tags !== null);
      unlabelled += batch.length - labelled.length;
      // Words that were cut at the true spans would give those away.
      const blind = labelled.map((given) => (layout.layout === 'spans' ? documentOf(given.text, given) : given));
      for (const [index, found] of (await tagger.tag(blind)).entries()) {
        const given = at(labelled, index);
        const truth = entitiesOf(given.tags ?? []).filter(({ type }) => !tagger.unscoredTypes.includes(type));
        const wasTrainedOn = trainedTexts?.has(given.text) ?? false;
        checked.push({ truth: inCharacters(given, truth), found: inCharacters(at(blind, index), found), wasTrainedOn });
      }
    }
  } finally {
    tagger.close();
  }
  if (checked.length === 0) throw new MedalistError('input', `${file} has no labelled document to score.`);
  if (unlabelled > 0) screen.line(`${counted(unlabelled, 'document')} without labels, set aside.`);
  if (!trainedTexts) screen.line('The run has no examples.arrow, so it cannot tell whether it trained on these.');
  screen.line(describeScores(checked, tagger).join('\n'));
}
