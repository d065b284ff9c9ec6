import { at } from '@medalist/core';
import type { Entity } from '@medalist/data';
import { countConfusions, type Example, type Figure, type Mark } from '@medalist/report';
import { z } from 'zod';
import { formatScore } from '../cli/format.ts';
import { readJson } from '../json.ts';
import { documentsAt, readTagDataset, rowsOfSplit, type TagDataset } from '../tag/dataset.ts';
import type { CheckedPrediction, TagConfig, Tagging, TagMetric } from '../tag/description.ts';
import { probabilityOf } from '../tag/probabilities.ts';
import { readTaggedOutOfFold } from '../tag/summary.ts';
import { OUTSIDE, scoredEntities } from '../tag/types.ts';
import { keepHighest, lengthFigure, MISTAKES_NOTE, percent, SHOWN_MISTAKES, SHOWN_SAMPLES } from './figures.ts';
import type { Findings, FindingsJob, Reporting } from './hooks.ts';

const number = z.number();
const taggingSchema = z.object({
  types: z.record(
    z.string(),
    z.object({ score: number, precision: number, recall: number, support: number, threshold: number }),
  ),
  rules: z.record(z.string(), number),
  filters: z.record(z.string(), z.object({ gain: number, kept: z.boolean() })),
});

function scoreTables({ types, rules, filters }: z.infer<typeof taggingSchema>, { name, unit }: TagMetric): Figure[] {
  const header = ['type', unit === 'word' ? 'tokens' : 'entities', 'precision', 'recall', name, 'threshold'];
  const rows = Object.entries(types).map(([type, { support, precision, recall, score, threshold }]) => [
    ...[type, support],
    ...[precision, recall, score].map((share) => (support > 0 ? { share } : null)),
    threshold.toFixed(3),
  ]);
  const steps = [
    ...Object.entries(rules).map(([rule, gain]) => [rule, formatScore(gain)]),
    ...Object.entries(filters).map(([filter, { gain, kept }]) => [
      `${filter} (filter${kept ? '' : ', off'})`,
      formatScore(gain),
    ]),
  ];
  return [
    { kind: 'table', title: 'Scores by type', note: 'Cross-validated, thresholds included.', header, rows },
    { kind: 'table', title: 'What rules and filters gain', folded: true, header: ['step', name], rows: steps },
  ];
}

const wordsIn = ({ firstWord, endWord }: Entity) =>
  Array.from({ length: endWord - firstWord }, (_, word) => firstWord + word);

function confusionFigure(predictions: readonly CheckedPrediction[], types: readonly string[]): Figure {
  const labels = [...types, OUTSIDE];
  const confusions = countConfusions(labels.length);
  const typeByWord = (entities: readonly Entity[]) =>
    new Map(entities.flatMap((entity) => wordsIn(entity).map((word) => [word, labels.indexOf(entity.type)] as const)));
  for (const { truth, entities } of predictions) {
    const [real, guessed] = [typeByWord(truth), typeByWord(entities)];
    for (const word of new Set([...real.keys(), ...guessed.keys()])) {
      confusions.add(real.get(word) ?? types.length, guessed.get(word) ?? types.length);
    }
  }
  const note = "Tokens that either side has in an entity, under the run's final thresholds. O is no entity.";
  return { kind: 'confusion', title: 'Confusion matrix', note, labels, cells: confusions.cells() };
}

/** `doubt` is the model's mean probability that the labels of a mark's words are wrong. */
type JudgedMark = Mark & { doubt: number };

function marksOf({ document, words, truth, entities }: CheckedPrediction, types: readonly string[]): JudgedMark[] {
  const keyOf = ({ type, firstWord, endWord }: Entity) => `${firstWord} ${endWord} ${type}`;
  const [real, guessed] = [new Set(truth.map(keyOf)), new Set(entities.map(keyOf))];
  const typeOf = new Map(truth.flatMap((entity) => wordsIn(entity).map((word) => [word, entity.type] as const)));
  function doubtOf(word: number): number {
    const type = typeOf.get(word);
    // An unscored type agrees with a word that has no label.
    if (type === undefined) return types.reduce((sum, scored) => sum + probabilityOf(words, word, scored), 0);
    return 1 - probabilityOf(words, word, type);
  }
  const mark = (entity: Entity, tone: Mark['tone'], label: string): JudgedMark => {
    const doubts = wordsIn(entity).map(doubtOf);
    const doubt = doubts.reduce((sum, value) => sum + value) / doubts.length;
    return {
      start: at(document.starts, entity.firstWord),
      end: at(document.ends, entity.endWord - 1),
      tone,
      label,
      doubt,
    };
  };
  return [
    ...truth.map((own) =>
      guessed.has(keyOf(own)) ? mark(own, 'right', own.type) : mark(own, 'missed', `labelled ${own.type}`),
    ),
    ...entities
      .filter((own) => !real.has(keyOf(own)))
      .map((own) => mark(own, 'wrong', `predicted ${own.type} ${percent(own.confidence ?? 0)}`)),
  ].sort((a, b) => a.start - b.start);
}

/** Marks this near to a mistake are shown with it. */
const NEARBY_CHARACTERS = 120;

function exampleFigures(predictions: readonly CheckedPrediction[], types: readonly string[]): Figure[] {
  const worst = { wrong: keepHighest<Example>(SHOWN_MISTAKES / 2), missed: keepHighest<Example>(SHOWN_MISTAKES / 2) };
  const richest = keepHighest<Example>(SHOWN_SAMPLES);
  for (const prediction of predictions) {
    const { id, text } = prediction.document;
    const marks = marksOf(prediction, types);
    const example = (shown: readonly Mark[]) => ({
      source: `id ${id}`,
      verdicts: [],
      passages: [{ text, marks: shown }],
    });
    if (marks.length > 0) richest.offer(new Set(prediction.truth.map(({ type }) => type)).size, () => example(marks));
    for (const tone of ['wrong', 'missed'] as const) {
      // One for each document, or a name that an essay repeats would fill the list.
      const [mistake] = marks.filter((mark) => mark.tone === tone).sort((a, b) => b.doubt - a.doubt);
      if (!mistake) continue;
      const isNear = ({ start, end }: Mark) =>
        end > mistake.start - NEARBY_CHARACTERS && start < mistake.end + NEARBY_CHARACTERS;
      worst[tone].offer(mistake.doubt, () => ({
        ...example(marks.filter(isNear)),
        verdicts: [
          { tone, text: `${percent(mistake.doubt)} against the label of “${text.slice(mistake.start, mistake.end)}”` },
        ],
      }));
    }
  }
  const note = 'The documents with the most types. Green was found, yellow only labelled, and red only predicted.';
  return [
    { kind: 'examples', title: 'Entities in their text', note, examples: richest.items() },
    {
      kind: 'examples',
      title: 'Most confident mistakes: predicted, but not labelled',
      note: MISTAKES_NOTE,
      examples: worst.wrong.items(),
    },
    { kind: 'examples', title: 'Most confident mistakes: labelled, but not predicted', examples: worst.missed.items() },
  ];
}

function dataFigures(dataset: TagDataset): Figure[] {
  const documents = documentsAt(dataset, rowsOfSplit(dataset, 'train'));
  const entities = documents.flatMap((document) => scoredEntities(document, dataset.types));
  const counts = new Map(dataset.types.map((type) => [type, 0]));
  for (const { type } of entities) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [
    lengthFigure(
      'Length of documents',
      documents.map(({ starts }) => starts.length),
      { unit: 'tokens', of: 'documents' },
    ),
    lengthFigure(
      'Length of entities',
      entities.map(({ firstWord, endWord }) => endWord - firstWord),
      { unit: 'tokens', of: 'entities' },
    ),
    { kind: 'bars', title: 'Types', unit: 'entities', counts: [...counts] },
  ];
}

async function findings<Config extends TagConfig>(
  description: Tagging<Config>,
  { run, config, folds }: FindingsJob<Config>,
): Promise<Findings> {
  const dataset = await readTagDataset(run);
  const { tagging } = await readJson(run.metrics, z.object({ tagging: taggingSchema.optional() }), 'run');
  const present = Object.entries(tagging?.types ?? {}).filter(([, { support }]) => support > 0);
  const scores = new Map(present.map(([type, { score }]) => [type, score]));
  const found = { data: dataFigures(dataset), breakdown: { title: `${description.metric.name} by type`, scores } };
  if (!tagging) return { ...found, sections: [] };
  const predictions = await readTaggedOutOfFold(description, { run, config, finished: folds });
  const figures = scoreTables(tagging, description.metric).toSpliced(1, 0, confusionFigure(predictions, dataset.types));
  return {
    ...found,
    sections: [{ title: 'Predictions', figures: [...figures, ...exampleFigures(predictions, dataset.types)] }],
  };
}

export const tagReporting = <Config extends TagConfig>(description: Tagging<Config>): Reporting<Config> => ({
  findings: (job) => findings(description, job),
});
