// Drops a predicted name whose sentence speaks of a teacher or of a fictional character.
import { at, createRandom, pick } from '@medalist/core';
import { type Entity, entitiesOf, type TaggedDocument } from '@medalist/data';
import { fitTfidf, predictTfidf, tfidfFromJson, tfidfSettings, tfidfToJson } from '@medalist/ensemble';
import type { TagFilter } from '@medalist/workflow';
import { toEssay } from '../generate/essay.ts';
import { createAuthor } from '../generate/people.ts';
import { SUBJECTS } from '../generate/phrases/subjects.ts';
import { ALL_CHANNELS, authorOf, createWriter } from '../generate/scopes.ts';
import { sentenceAround } from '../rules/entities.ts';
import { isName } from '../rules/names.ts';

const ROLES = ['other', 'teacher', 'fictional'] as const;
const OTHER = ROLES.indexOf('other');
const TEMPLATE_SENTENCES = 900;
/** A lost name costs F5 25 times what a false one does, so the classifier must be sure. */
const MIN_OTHER_PROBABILITY = 0.1;

/** The name is hidden, so that only its surroundings count. */
function sentenceOf(document: TaggedDocument, name: Entity): string {
  const { text, starts, ends } = document;
  const { firstWord, endWord } = sentenceAround(document, name);
  const before = text.slice(at(starts, firstWord), at(starts, name.firstWord));
  return `${before} somename ${text.slice(at(ends, name.endWord - 1), at(ends, endWord - 1))}`;
}

/** No data set labels these roles, so the templates supply them. */
function templateSentence(index: number, seed: number): { text: string; role: number } {
  const random = createRandom(seed, 'roles', index);
  const { write, decoy } = createWriter(pick(SUBJECTS, random), random);
  const role = index % ROLES.length;
  const kind = at(ROLES, role);
  const pieces =
    kind === 'other'
      ? write('<self>|<byline>|<signature>|<title> - <name>', authorOf(createAuthor(random), ALL_CHANNELS, 0))
      : decoy(kind);
  const essay = toEssay(pieces, index);
  return { text: sentenceOf(essay, at(entitiesOf(essay.tags), 0)), role };
}

export const sentenceRoles: TagFilter<{ seed: number }> = {
  name: 'sentence-roles',
  async fit(examples, { config: { seed } }) {
    const sentences = [
      ...Array.from({ length: TEMPLATE_SENTENCES }, (_, index) => templateSentence(index, seed)),
      ...examples.flatMap(({ document, truth }) =>
        truth.filter(isName).map((name) => ({ text: sentenceOf(document, name), role: OTHER })),
      ),
    ];
    const job = {
      targets: [{ name: 'role', kind: 'class', labelNames: ROLES } as const],
      truths: [Float32Array.from(sentences, ({ role }) => role)],
      settings: tfidfSettings.parse({ tfidfMaxChars: 0, tfidfMaxTerms: 3000 }),
      seed,
    };
    return tfidfToJson(await fitTfidf({ fields: [sentences.map(({ text }) => text)] }, job));
  },
  load(fitted) {
    const model = tfidfFromJson(fitted);
    return ({ document, entities }) =>
      entities.filter((entity) => {
        if (!isName(entity)) return true;
        const roles = at(predictTfidf(model, { fields: [[sentenceOf(document, entity)]] }), 0);
        return at(roles, OTHER) >= MIN_OTHER_PROBABILITY;
      });
  },
};
