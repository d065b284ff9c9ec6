import { at } from '@medalist/core';
import { HIDDEN } from '@medalist/engine';
import { tokenPorts } from '@medalist/models';
import { ANSWER_TYPES, openStoredSpanModel } from '@medalist/tasks';
import { loadTokenizer, readTokenTable } from '@medalist/tokenize';
import { foldFiles } from '../run/layout.ts';
import { readThresholds } from '../span/answers.ts';
import type { SpanAnswering, SpanConfig } from '../span/description.ts';
import { notesWhere, takesTypes } from './fields.ts';
import type { Exportable, Exporting, ExportJob, Trial } from './hooks.ts';
import { madeUpTexts, tokenFeeds } from './trial.ts';

const SIDES = ['start_logits', 'end_logits'];

async function openExport(
  { metric }: SpanAnswering,
  { run, config, fold }: ExportJob<SpanConfig>,
): Promise<Exportable> {
  const thresholds = await readThresholds(run);
  const [tokenizer, table] = [await loadTokenizer(run.tokenizer), await readTokenTable(run.tokenizer)];
  const model = openStoredSpanModel(foldFiles(run, fold).model);
  const { room, frame, questionRoom } = model.sizes;
  const [maxTokens, hasTypes] = [room + frame.ids.length - 2, takesTypes(model.config, tokenizer)];
  const { answerTokens, answerWeight } = config;
  const own = { thresholds, questionTokens: questionRoom, answerTokens, answerWeight };
  const notes = notesWhere(
    [true, `It reads one window of ${maxTokens} tokens, where the run reads a longer context in several.`],
    [metric.compares === 'units', 'The run chooses a long answer among the candidates in code, which is left out.'],
  );

  return {
    model,
    inputs: [{ name: 'pair', tokenizer: { maxTokens, hasTypes } }],
    toStandard: (head) => ({
      head,
      fields: { medalist: own },
      notes: [
        'It holds the encoder and the start and end head alone. The type head and the thresholds, by which the run ' +
          'answers YES, NO or nothing, are left out. --format onnx has that head.',
        ...notes,
      ],
    }),
    toOnnx(graph) {
      const tokens = tokenPorts(graph, { hasTypes });
      const { span, type, inEngine } = model.trace(graph, tokens);
      SIDES.forEach((name, side) => {
        // pipeline() takes its softmax over the padding too.
        const logits = graph.op('Gather', [span, graph.ints(side)], { axis: 2 });
        graph.output(name, graph.op('Where', [graph.cast(tokens.mask, 'bool'), logits, HIDDEN]), ['batch', 'length']);
      });
      graph.output('type_logits', type, ['batch', ANSWER_TYPES.length]);

      function trial(): Promise<Trial> {
        const rows = madeUpTexts(table, room).map((text) =>
          tokenizer.truncate([text.slice(0, 3), text], { maxTokens }),
        );
        const expected = rows.flatMap(({ ids, typeIds }, row) => {
          const outputs = inEngine({ ids: Int32Array.from(ids), typeIds });
          const ofSide = (side: number) => ids.map((_, token) => at(at(outputs, 0), 2 * token + side));
          const sides = SIDES.map((output, side) => ({ output, row, values: ofSide(side) }));
          return [...sides, { output: 'type_logits', row, values: at(outputs, 1) }];
        });
        return Promise.resolve({ feeds: tokenFeeds(rows), expected });
      }
      const always =
        'pipeline() always answers with its likeliest span. The run also weighs type_logits and its thresholds, ' +
        'which config.json has, to answer YES, NO or nothing.';
      return {
        fields: { medalist: { ...own, outputs: { type_logits: ANSWER_TYPES } } },
        notes: [always, ...notes],
        trial,
      };
    },
  };
}

export const spanExporting = (description: SpanAnswering): Exporting<SpanConfig> => ({
  openExport: (job) => openExport(description, job),
});
