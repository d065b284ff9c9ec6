// Copies a file of questions with the answers that were found.
import { MedalistError, writeWhole } from '@medalist/core';
import { appendColumns, checkOutput } from '../append-columns.ts';
import { writeSpreadsheet } from '../csv-writer.ts';
import { formatOf } from '../formats.ts';
import { questionLayout, type QuestionOptions } from './layout.ts';
import type { Question } from './question.ts';
import { declareColumns, questionOf, readQuestions } from './read-questions.ts';

type Cells = readonly (string | number | null)[];

export interface AnswerWriting extends Pick<QuestionOptions, 'question' | 'context'> {
  input: string;
  /** Its extension gives its format. */
  output: string;
  /** The names of the new columns. */
  added: readonly string[];
  /** Gives new names to the input's columns that are in the way. `header` has some names that find a CSV header. */
  rename: (header: readonly string[]) => Promise<Record<string, string>>;
  /** Each question, in order, with a cell for each new column. */
  answer: (
    questions: Iterable<Question> | AsyncIterable<Question>,
  ) => AsyncIterable<{ question: Question; cells: Cells }>;
}

async function* asJson(names: readonly string[], rows: AsyncIterable<Cells>, isArray: boolean) {
  let separator = '[';
  for await (const cells of rows) {
    const row = JSON.stringify(Object.fromEntries(names.map((name, index) => [name, cells[index]])));
    yield isArray ? `${separator}\n${row}` : `${row}\n`;
    separator = ',';
  }
  if (isArray) yield separator === '[' ? '[]\n' : '\n]\n';
}

/** Articles become one row for each question. */
async function flatten({ input, output, added, answer }: AnswerWriting): Promise<void> {
  const format = formatOf(output);
  if (format !== 'csv' && format !== 'json' && format !== 'jsonl') {
    const remedy = 'End the name in .csv, .tsv, .json or .jsonl.';
    throw new MedalistError('config', `${output}: cannot write answers to this kind of file. ${remedy}`);
  }
  await checkOutput(input, output);
  async function* rows() {
    for await (const { question, cells } of answer(readQuestions(input, { labels: 'ignored' }))) {
      yield [question.id, question.question, question.context, ...cells];
    }
  }
  const names = ['id', 'question', 'context', ...added];
  if (format === 'csv') await writeSpreadsheet(output, names, rows());
  else await writeWhole(output, asJson(names, rows(), format === 'json'));
}

/** Writes whole or not at all. Rows keep their fields. */
export async function writeAnswers(writing: AnswerWriting): Promise<void> {
  const { input, output, added, answer } = writing;
  const found = await questionLayout(input, { ...writing, labels: 'ignored' });
  if (found.layout === 'articles') return flatten(writing);
  const { question, context } = found.columns;
  let count = 0;
  await appendColumns({
    ...{
      input,
      output,
      added,
      columns: declareColumns({ question, context }),
      rename: await writing.rename([question, context]),
    },
    async compute(rows) {
      const questions = rows.map((row) => {
        const source = { id: String(count), where: `${input}, row ${++count}` };
        return questionOf({ ...source, question: row.question ?? '', context: row.context ?? '' });
      });
      const cells: Cells[] = [];
      for await (const answered of answer(questions)) cells.push(answered.cells);
      return cells;
    },
  });
}
