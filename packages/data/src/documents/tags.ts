import { MedalistError } from '@medalist/core';
import { quote } from '../columns.ts';

export interface Entity {
  type: string;
  firstWord: number;
  /** One past its last word. */
  endWord: number;
  confidence?: number;
}

/** BIO and IOB1, with the letters that BIOES, BILOU and BMES add. */
const TAG = /^(?:O$|[BIESLUM]-\S)/;

export function isTag(text: string): boolean {
  return TAG.test(text);
}

export function checkTag(tag: string, where: string): string {
  if (isTag(tag)) return tag;
  throw new MedalistError(
    'input',
    `${where}: ${quote(tag)} is not a tag. Write the letter O, or B-, I-, E- or S- and a type, such as B-PERSON.`,
  );
}

export function typeOfTag(tag: string): string | null {
  return tag === 'O' ? null : tag.slice(2);
}

/** As in conlleval, a tag that has no entity of its type to continue starts one. */
export function entitiesOf(tags: readonly string[]): Entity[] {
  const entities: Entity[] = [];
  let open: Entity | undefined;
  tags.forEach((tag, word) => {
    const [letter, type] = [tag.charAt(0), typeOfTag(tag)];
    if (open?.type === type && 'IMEL'.includes(letter)) open.endWord++;
    else if (type !== null) entities.push((open = { type, firstWord: word, endWord: word + 1 }));
    if ('OELSU'.includes(letter)) open = undefined;
  });
  return entities;
}

/** BIO tags for entities that do not overlap. */
export function tagsOf(entities: readonly Entity[], wordCount: number): string[] {
  const tags = new Array<string>(wordCount).fill('O');
  for (const { type, firstWord, endWord } of entities) {
    tags.fill(`I-${type}`, firstWord, endWord);
    tags[firstWord] = `B-${type}`;
  }
  return tags;
}

export function toBio(tags: readonly string[]): string[] {
  return tagsOf(entitiesOf(tags), tags.length);
}
