// What of the user's data a language model is shown.
import { MedalistError } from '@medalist/core';
import { type TaggedDocument, tagsOf } from '@medalist/data';
import { openMember, readTaggedOutOfFold, type Recipe, runFiles, type Tagging } from '@medalist/workflow';
import { readEssays } from '../../essays.ts';
import { entityText, wordsIn } from '../../rules/entities.ts';
import type { Config } from '../../settings.ts';
import type { FalsePositive } from './write.ts';

export async function readExamples(path: string): Promise<TaggedDocument[]> {
  const examples = [];
  for await (const essay of readEssays(path)) {
    if (!essay.tags) {
      const remedy =
        'Give --examples a labelled file, so that its personal details can be replaced before they are sent.';
      throw new MedalistError('input', `${essay.where} has no labels. ${remedy}`);
    }
    examples.push(essay);
  }
  if (examples.length === 0) throw new MedalistError('input', `${path} holds no essay. Give --examples another file.`);
  return examples;
}

/** Out-of-fold entities that share no word with a true one, nor their text: such a repeat is likelier a missed label. */
export async function readFalsePositives(folder: string, recipe: Recipe<Config>, tagging: Tagging<Config>) {
  const predictions = await readTaggedOutOfFold(tagging, await openMember(recipe, runFiles(folder)));
  const found = predictions.flatMap(({ document, entities, truth }): FalsePositive[] => {
    const essay = { ...document, tags: tagsOf(truth, document.starts.length) };
    const trueWords = new Set(truth.flatMap(wordsIn));
    const trueTexts = truth.map((entity) => entityText(essay, entity));
    return entities
      .filter((entity) => !wordsIn(entity).some((word) => trueWords.has(word)))
      .filter((entity) => !trueTexts.some((text) => text.includes(entityText(essay, entity))))
      .map((entity) => ({ essay, entity }));
  });
  if (found.length === 0)
    throw new MedalistError('run', `${folder} has no false positive to paraphrase. Leave out --run.`);
  return found;
}
