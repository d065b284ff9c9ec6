import { at } from '@medalist/core';
import { rowOf } from '@medalist/data';
import { tokenPorts } from '@medalist/models';
import { loadTagModel, openStoredTagger } from '@medalist/tasks';
import { loadWordEncoder, type PieceMarks, readTokenTable, type TokenTable } from '@medalist/tokenize';
import { z } from 'zod';
import { readJson } from '../json.ts';
import { foldFiles } from '../run/layout.ts';
import { activeRefinements, type Refinements } from '../tag/decoder.ts';
import type { TagConfig } from '../tag/description.ts';
import { thresholdsSchema } from '../tag/entities.ts';
import { classesOf, readTypes } from '../tag/types.ts';
import { labelFields, notesWhere } from './fields.ts';
import type { Exportable, Exporting, ExportJob, Trial } from './hooks.ts';
import { decodeInGraph, tagLayer, tagsOf } from './tag-labels.ts';
import { madeUpTexts, tokenFeeds } from './trial.ts';

const decodingSchema = z.object({ thresholds: thresholdsSchema, filters: z.record(z.string(), z.unknown()) });

async function tagTrial(path: string, parts: { table: TokenTable; marks: PieceMarks; room: number }): Promise<Trial> {
  const { table, marks, room } = parts;
  const texts = madeUpTexts(table, room);
  const documents = texts.map((ids) => {
    const ends = ids.map((_, piece) => piece + 1).filter((end) => !table.continuesWord[ids[end] ?? -1]);
    return { ids: Int32Array.from(ids), wordEnds: Int32Array.from(ends) };
  });
  const engine = loadTagModel(path);
  const outputs = await engine.predict(documents).finally(() => engine.close());
  const expected = documents.map(({ ids, wordEnds }, row) => {
    const words = at(outputs, row);
    const width = words.length / wordEnds.length;
    const values = [...ids.keys()].flatMap((piece) => [
      ...rowOf(
        words,
        wordEnds.findIndex((end) => end > piece),
        width,
      ),
    ]);
    return { output: 'probabilities', row, values, start: marks.before.length * width };
  });
  const rows = texts.map((ids) => ({ ids: [...marks.before, ...ids, ...marks.after], typeIds: [] }));
  return { feeds: tokenFeeds(rows), expected };
}

async function openExport<Config extends TagConfig>(
  description: Refinements<Config>,
  { run, config, fold }: ExportJob<Config>,
): Promise<Exportable> {
  const { thresholds, filters: fitted } = await readJson(run.decoding, decodingSchema, 'run');
  const decoding = { ...(await readTypes(run)), thresholds };
  const { rules, filters } = activeRefinements(description, config);
  const steps = [...rules, ...filters.filter(({ name }) => Object.hasOwn(fitted, name))].map(({ name }) => name);
  const [{ marks }, table] = [await loadWordEncoder(run.tokenizer, config), await readTokenTable(run.tokenizer)];
  const path = foldFiles(run, fold).model;
  const model = openStoredTagger(path);
  const frame = [...marks.before, ...marks.after];
  const maxTokens = model.window.room + frame.length;
  const notes = notesWhere(
    [steps.length > 0, `The app's rules and filters are left out: ${steps.join(', ')}.`],
    [config.transliterate, 'The run spells each word in ASCII, with any-ascii. Do that before you tokenize.'],
    [
      true,
      'The run cuts raw text into words by rules of its own. Where the tokenizer cuts otherwise, tags can differ.',
    ],
    [true, `A text beyond ${maxTokens} tokens is truncated, where the run reads it in windows.`],
  );

  return {
    model,
    inputs: [{ name: 'text', tokenizer: { maxTokens, hasTypes: false, words: { spaceId: marks.added?.id } } }],
    toStandard(head) {
      const { output, labels } = tagLayer(head.output, decoding);
      const perPiece =
        'It tags each piece by itself, with the thresholds as biases. The run averages over a word first, so close ' +
        'decisions can differ. --format onnx has no such difference.';
      return {
        head: { ...head, output },
        fields: { ...labelFields(labels), medalist: { thresholds } },
        notes: [...notes, perPiece],
      };
    },
    toOnnx(graph) {
      const tokens = tokenPorts(graph);
      const byId = (test: (id: number) => boolean) =>
        Uint8Array.from({ length: model.config.vocabSize }, (_, id) => Number(test(id)));
      const tables = {
        continues: byId((id) => table.continuesWord[id] === 1),
        isFrame: byId((id) => frame.includes(id)),
      };
      const results = decodeInGraph(graph, { tokens, pieces: model.trace(graph, tokens) }, { ...decoding, ...tables });
      const [tags, columns] = [tagsOf(decoding.types), [...classesOf(decoding), 'begins']];
      graph.output('logits', results.logits, ['batch', 'length', tags.length]);
      graph.output('probabilities', results.probabilities, ['batch', 'length', columns.length]);
      return {
        fields: { ...labelFields(tags), medalist: { thresholds, outputs: { probabilities: columns } } },
        notes,
        trial: () => tagTrial(path, { table, marks, room: model.window.room }),
      };
    },
  };
}

export function tagExporting<Config extends TagConfig>(description: Refinements<Config>): Exporting<Config> {
  return { openExport: (job) => openExport(description, job) };
}
