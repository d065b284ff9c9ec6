import { dirname } from 'node:path';
import { at, createRandom, shuffled } from '@medalist/core';
import type { Question } from '@medalist/data';
import { type EpochSummary, openSpanTrainer, type SpanOutput, type SpanPredictor, spanSettings } from '@medalist/tasks';
import { loadTokenizer, type Tokenizer } from '@medalist/tokenize';
import { z } from 'zod';
import type { FoldJob, FoldOutcome, FoldTrainer, TrainerJob } from '../app.ts';
import { counted } from '../cli/format.ts';
import { splitRows } from '../run/folds.ts';
import { type FoldId, runFiles } from '../run/layout.ts';
import { hasDocuments, idsAt, type IndexRow, readIndex, readQuestions, type SpanIndex } from './dataset.ts';
import type { SpanAnswering, SpanConfig } from './description.ts';
import { type Guesses, writeGuesses } from './guesses.ts';
import { encodeQuestion, frameOf } from './pieces.ts';
import { GROUP_SIZES, inGroups } from './streams.ts';
import { type Case, fitThresholds, sharesOf, toCase } from './thresholds.ts';
import { readSpanRows, surveyPieces } from './tokens.ts';

/** A fold's rows. Extra questions about a document or context that it validates on would flatter it. */
function splitQuestions({ rows, foldOfRow }: SpanIndex, fold: FoldId) {
  const examples = { split: rows.map(({ split }) => split), firstCopy: Int32Array.from(rows, (row) => row.firstCopy) };
  const { trainRows, validRows, testRows } = splitRows(examples, foldOfRow, fold);
  const validated = validRows.map((row) => at(rows, row));
  const contexts = new Set(validated.map(({ firstOfContext }) => firstOfContext));
  const byDocument = hasDocuments(rows.slice(0, foldOfRow.length));
  const documents = new Set(byDocument ? validated.map(({ firstOfDocument }) => firstOfDocument) : []);
  const leaks = (row: IndexRow) => contexts.has(row.firstOfContext) || documents.has(row.firstOfDocument);
  const extra = trainRows.filter((row) => examples.split[row] === 'extra');
  const extraRows = extra.filter((row) => !leaks(at(rows, row)));
  const ownRows = trainRows.filter((row) => examples.split[row] === 'train');
  return { ownRows, extraRows, validRows, testRows, leakingCount: extra.length - extraRows.length };
}

async function* guess(
  questions: AsyncIterable<Question>,
  { tokenizer, predict, signal }: { tokenizer: Tokenizer; predict: SpanPredictor; signal: AbortSignal },
): AsyncGenerator<{ question: Question; guesses: Guesses; losses: SpanOutput['losses'] }> {
  for await (const group of inGroups(questions, GROUP_SIZES.predicted)) {
    const encoded = group.map((question) => encodeQuestion(tokenizer, question));
    const rows = encoded.map(({ row }) => row);
    for (const [place, output] of (await predict(rows, signal)).entries()) {
      yield { question: at(group, place), guesses: at(encoded, place).toUnits(output), losses: output.losses };
    }
  }
}

export async function openTrainer(
  { metric }: SpanAnswering,
  { config, modelFolder, run: prepared, scratchFolder }: TrainerJob<SpanConfig>,
): Promise<FoldTrainer> {
  if (modelFolder === null) throw new Error('Answering needs an encoder.');
  const index = await readIndex(prepared);
  const tokenizer = await loadTokenizer(prepared.tokenizer);
  const { usedIds, questionLengths } = await surveyPieces(prepared.tokens);
  const trainer = openSpanTrainer({
    ...{ modelFolder, scratchFolder, usedIds, maxTokens: config.maxTokens, frame: frameOf(tokenizer) },
    // Stripped of the run's other settings, which would otherwise be stored with the model.
    settings: z.object(spanSettings.shape).parse(config),
  });
  const cutCount = questionLengths.filter((length) => length > trainer.questionRoom).length;

  async function fit({ fold, files, seed, signal, onEvent }: FoldJob): Promise<FoldOutcome> {
    // The questions are too many to have been read on opening, and by now they have moved into the run itself.
    const run = runFiles(dirname(files.folder));
    const note = (text: string) => onEvent({ kind: 'note', text });
    const { ownRows, extraRows, validRows, testRows, leakingCount } = splitQuestions(index, fold);
    const mixed = shuffled(extraRows, createRandom(seed, 'extra questions')).slice(0, config.mixedExtra ?? Infinity);
    if (leakingCount > 0) note(`Leaving out ${counted(leakingCount, 'extra question')} about this fold's documents.`);
    if (cutCount > 0)
      note(`Cutting ${counted(cutCount, 'question')} to ${trainer.questionRoom} tokens (questionTokens).`);
    const guessRows = (rows: readonly number[], predict: SpanPredictor) =>
      guess(readQuestions(run, rows), { tokenizer, predict, signal });

    async function judge(predict: SpanPredictor) {
      note(`Answering ${counted(validRows.length, 'validation question')}.`);
      const [all, cases] = [Array<Guesses>(), Array<Case>()];
      const groups = [1, config.answerWeight].map((weight) => ({ weight, sum: 0, count: 0 }));
      for await (const { question, guesses, losses } of guessRows(validRows, predict)) {
        all.push(guesses);
        cases.push(toCase(question, guesses, metric));
        for (const { hasAnswer, loss } of losses) {
          const group = at(groups, Number(hasAnswer));
          group.sum += loss;
          group.count++;
        }
      }
      const loss = groups.reduce((total, { weight, sum, count }) => total + (weight * sum) / Math.max(count, 1), 0);
      return { guesses: all, loss, ...fitThresholds(cases, { shares: sharesOf(index, validRows), config, metric }) };
    }

    let latest: Awaited<ReturnType<typeof judge>> | undefined;
    async function validate(predict: SpanPredictor) {
      const { loss, score, parts, isScorable } = (latest = await judge(predict));
      // Without true answers the metric is 0 whatever the model, so the loss has to rank the epochs.
      return { loss, score: isScorable ? score : -loss, headScores: parts };
    }
    const shown = (summary: EpochSummary) => (latest?.isScorable ? summary : { ...summary, validScore: null });

    const { history, ...counts } = await trainer.fit({
      ...{ seed, signal, checkpointFile: files.checkpoint, modelFile: files.model },
      rows: readSpanRows(run.tokens, new Set([...ownRows, ...mixed])),
      validate: fold === 'refit' ? undefined : validate,
      onEvent: (event) => onEvent(event.kind === 'epoch' ? { ...event, summary: shown(event.summary) } : event),
      async finish(predict, { keptEpoch, history: { length } }) {
        if (fold !== 'refit') {
          if (!latest || keptEpoch < length - 1) latest = await judge(predict);
          await writeGuesses(files.oof, idsAt(index, validRows), latest.guesses);
        }
        if (testRows.length > 0) note(`Answering ${counted(testRows.length, 'test question')}.`);
        const test: Guesses[] = [];
        for await (const { guesses } of guessRows(testRows, predict)) test.push(guesses);
        await writeGuesses(files.test, idsAt(index, testRows), test);
      },
    });
    return { ...counts, history: history.map(shown), score: latest?.isScorable ? latest.score : null };
  }

  return { fit, close: () => trainer.close() };
}
