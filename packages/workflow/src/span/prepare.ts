import { createHash } from 'node:crypto';
import { at, MedalistError } from '@medalist/core';
import type { Question } from '@medalist/data';
import { ANSWER_TYPES } from '@medalist/tasks';
import { loadTokenizer } from '@medalist/tokenize';
import type { DataFiles, Preparation, Task } from '../app.ts';
import { counted, formatCount } from '../cli/format.ts';
import { writeJson } from '../json.ts';
import { writeStratifiedFolds } from '../run/folds.ts';
import type { RunFiles } from '../run/layout.ts';
import { groupsOf, type IndexRow, readQuestions, writeQuestions } from './dataset.ts';
import type { SpanAnswering, SpanConfig } from './description.ts';
import { encodeQuestion, markedAnswer } from './pieces.ts';
import { uniqueQuestions } from './streams.ts';
import { writeSpanRows } from './tokens.ts';

const SPLITS = { training: 'train', validation: 'train', extra: 'extra', test: 'test' } as const;
type Source = keyof typeof SPLITS;
type Seen = IndexRow & { source: Source; type: string };

/** Gives the first row that had the same texts. It keeps their hashes only. */
function createFinder(): (row: number, ...texts: string[]) => [first: number, hash: string] {
  const firstRows = new Map<string, number>();
  return (row, ...texts) => {
    const hash = texts.reduce((sum, text) => sum.update(text), createHash('sha256')).digest('base64');
    if (!firstRows.has(hash)) firstRows.set(hash, row);
    return [firstRows.get(hash) ?? row, hash];
  };
}

/** Copies the files' questions into the run, and gives a small record of each. */
async function storeQuestions(description: SpanAnswering, data: DataFiles, run: RunFiles): Promise<Seen[]> {
  const files: [Source, string | null][] = [
    ['training', data.train],
    ['validation', data.valid],
    ...data.extra.map((path): [Source, string] => ['extra', path]),
    ['test', data.test],
  ];
  const seen: Seen[] = [];
  const [findCopy, findContext, findDocument] = [createFinder(), createFinder(), createFinder()];
  async function* rows(): AsyncGenerator<Question & IndexRow> {
    for (const [source, path] of files) {
      if (path === null) continue;
      for await (const given of uniqueQuestions(path, description.read(path))) {
        if (source !== 'test' && !given.annotations) {
          throw new MedalistError('input', `${given.where} has no answers. Add them, or leave the question out.`);
        }
        const question = source === 'test' ? { ...given, annotations: null } : given;
        const [firstOfContext, hash] = findContext(seen.length, question.context);
        const [[firstCopy], [firstOfDocument]] = [
          findCopy(seen.length, hash, question.question),
          findDocument(seen.length, question.document),
        ];
        const own = { id: question.id, split: SPLITS[source], firstCopy, firstOfContext, firstOfDocument };
        seen.push({ ...own, source, type: markedAnswer(question)?.type ?? 'none' });
        yield { ...question, ...own };
      }
    }
  }
  await writeQuestions(run.examples, rows());
  return seen;
}

async function tokenize(run: RunFiles): Promise<string[]> {
  const tokenizer = await loadTokenizer(run.tokenizer);
  const lost: string[] = [];
  let [total, longest] = [0, 0];
  async function* rows() {
    for await (const question of readQuestions(run)) {
      const { row } = encodeQuestion(tokenizer, question);
      [total, longest] = [total + row.context.length, Math.max(longest, row.context.length)];
      if (question.annotations && !row.target) lost.push(question.id);
      yield row;
    }
  }
  await writeSpanRows(run.tokens, rows());
  const notes = [`The contexts have ${counted(total, 'piece')}; the longest has ${formatCount(longest)}.`];
  if (lost.length === 0) return notes;
  const problem = `The tokenizer keeps nothing of ${counted(lost.length, 'answer')}, so those questions do not train.`;
  return [...notes, `${problem} The first has id ${at(lost, 0)}.`];
}

function describeCounts(names: readonly string[], values: readonly string[]): string {
  const counts = names.map((name) => [name, values.filter((value) => value === name).length] as const);
  return counts.flatMap(([name, count]) => (count > 0 ? `${formatCount(count)} ${name}` : [])).join(', ');
}

export async function prepare(
  description: SpanAnswering,
  { config, data, encoder, run }: Parameters<Task<SpanConfig>['prepare']>[0],
): Promise<Preparation> {
  if (!encoder) throw new Error('Answering needs an encoder.');
  const seen = await storeQuestions(description, data, run);
  const folded = seen.filter(({ split }) => split === 'train');
  const training = folded.filter(({ source }) => source === 'training');
  const types = training.map(({ type }) => type);
  if (types.every((type) => type === 'none')) {
    throw new MedalistError('input', `${data.train} has no answer to learn from. Check its labels.`);
  }
  await writeJson(run.targets, { answerTypes: ANSWER_TYPES });
  const rows = {
    ...{ ids: folded.map(({ id }) => id), strata: folded.map(({ type }) => String(type === 'none')), givenFolds: [] },
    ...{ firstCopies: folded.map(({ firstCopy }) => firstCopy), validCount: folded.length - training.length },
    links: { groups: groupsOf(folded), keys: folded.map(({ firstOfContext }) => firstOfContext) },
  };
  const folds = await writeStratifiedFolds(run.folds, rows, { config, trainFile: data.train });

  const documents = new Set(training.map(({ firstOfDocument }) => firstOfDocument)).size;
  const sources = seen.map(({ source }) => source);
  const isOneDocument = documents === 1 && data.valid === null;
  const shared = folded.slice(training.length).filter(({ firstOfContext }) => firstOfContext < training.length).length;
  const flattering = `Training has the context of ${counted(shared, 'validation question')}, which may flatter the score.`;
  return {
    foldCount: folds.foldCount,
    notes: [
      `Questions: ${describeCounts(Object.keys(SPLITS), sources)}.`,
      `Training answers, in ${counted(documents, 'document')}: ${describeCounts(ANSWER_TYPES, types)}.`,
      ...(isOneDocument ? ['With only one document, the folds keep each context together instead.'] : []),
      ...(shared > 0 ? [flattering] : []),
      ...folds.notes,
      ...(await encoder.writeTokenizer()),
      ...(await tokenize(run)),
    ],
  };
}
