import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, rowOf, type Target } from '@medalist/data';
import { LINKS } from './links.ts';
import { countRows, type Head, rowsByKey, type TextRows, type TfidfModel } from './model.ts';
import { score } from './solver.ts';
import { type SparseRow, vectorizer } from './vocabulary.ts';

/** The probability of a label that no training row had. It is above 0 so that a log loss stays finite. */
const UNSEEN_PROBABILITY = 1e-9;

function predictRow(head: Head, features: SparseRow, { kind }: Target): Float64Array {
  const scores = new Float64Array(head.outputs.length);
  score(head, features, scores);
  LINKS[kind].apply(scores);
  return scores;
}

function checkRows(model: TfidfModel, { fields, groups }: TextRows): void {
  if (fields.length !== model.fieldCount) {
    throw new MedalistError(
      'input',
      `The TF-IDF model reads ${model.fieldCount} texts a row, but got ${fields.length}. Give it the columns it was trained on.`,
    );
  }
  if (model.groups.size > 0 && !groups) {
    throw new MedalistError('input', "The TF-IDF model was trained per group. Give each row's group too.");
  }
}

/** The outputs for each of `model.targets`. */
export function predictTfidf(model: TfidfModel, rows: TextRows): Outputs[] {
  const rowCount = countRows(rows);
  checkRows(model, rows);
  const { targets, overall } = model;
  const tables = targets.map((target) => new Float32Array(rowCount * outputWidth(target)).fill(UNSEEN_PROBABILITY));
  const vectorizeOverall = vectorizer(overall.vocabularies, rows.fields);
  const partOfRow = Array.from({ length: rowCount }, (_, row) => rows.groups && model.groups.get(at(rows.groups, row)));
  for (const [part, members] of rowsByKey(partOfRow)) {
    const vectorize = part ? vectorizer(part.vocabularies, rows.fields) : vectorizeOverall;
    for (const row of members) {
      const ownFeatures = vectorize(row);
      targets.forEach((target, index) => {
        const ownHead = (part ?? overall).heads[index];
        const head = ownHead ?? overall.heads[index];
        if (!head) throw new RangeError(`The model has no weights for "${target.name}".`);
        const values = predictRow(head, ownHead ? ownFeatures : vectorizeOverall(row), target);
        const outputs = rowOf(at(tables, index), row, outputWidth(target));
        head.outputs.forEach((output, place) => (outputs[output] = at(values, place)));
      });
    }
  }
  return tables;
}
