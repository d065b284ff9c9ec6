// A joint label, such as `False_Misconception:Incomplete`, and its three parts.
import { MedalistError } from '@medalist/core';
import type { Cell } from '@medalist/workflow';

export const JOINT = 'Category:Misconception';
export const LABEL_COLUMNS = ['Category', 'Misconception'];
export const ANSWERS = ['False', 'True'];
export const EXPLANATIONS = ['Correct', 'Misconception', 'Neither'];
export const NO_MISCONCEPTION = 'NA';

/** A part that is not known is ''. */
export type Parts = Record<'answer' | 'explanation' | 'misconception', string>;

const CATEGORIES = ANSWERS.flatMap((answer) => EXPLANATIONS.map((explanation) => `${answer}_${explanation}`));

export function partsOf(joint: string): Parts {
  const [, answer = '', explanation = '', misconception = ''] = /^([^_]*)_([^:]*):(.*)$/.exec(joint) ?? [];
  return { answer, explanation, misconception };
}

export function jointOf({ answer, explanation, misconception }: Parts): string {
  return answer && misconception ? `${answer}_${explanation}:${misconception}` : '';
}

export function readParts(cell: Cell): Parts {
  const [typed, name] = [cell('Category').trim(), cell('Misconception').trim()];
  const refuse = (problem: string) => new MedalistError('input', problem);
  if (/\s/.test(name)) {
    throw refuse(`column "Misconception" holds "${name}", and spaces part a submission's labels. Write _ for them.`);
  }
  if (typed === '') return { answer: '', explanation: '', misconception: name };

  const category = CATEGORIES.find((known) => known.toLowerCase() === typed.toLowerCase());
  if (!category) throw refuse(`column "Category" holds "${typed}". Write one of ${CATEGORIES.join(', ')}.`);
  const parts = partsOf(`${category}:${name}`);
  const isNamed = name !== '' && name !== NO_MISCONCEPTION;
  if (parts.explanation === 'Misconception') return { ...parts, misconception: isNamed ? name : '' };
  if (isNamed)
    throw refuse(`a ${category} row cannot have the misconception ${name}. Write NA, or change its Category.`);
  // pandas reads NA as missing, and saves it as an empty cell.
  return { ...parts, misconception: NO_MISCONCEPTION };
}
