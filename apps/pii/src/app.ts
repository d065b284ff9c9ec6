import { createRandom, deriveSeed } from '@medalist/core';
import { documentOf, wordsOf } from '@medalist/data';
import { type App, openMember, openTagger, redactCommand, type Tagging, tagTask } from '@medalist/workflow';
import { readEssays } from './essays.ts';
import { logitTrees } from './filters/logit-trees.ts';
import { sentenceRoles } from './filters/sentence-roles.ts';
import { generateCommand } from './generate/command.ts';
import { createAuthor } from './generate/people.ts';
import { templateEssays } from './generate/templates.ts';
import { presets } from './presets.ts';
import { nameRules } from './rules/names.ts';
import { valueRules } from './rules/values.ts';
import { type Config, settings } from './settings.ts';
import { submission } from './submission.ts';
import { KINDS, SCORED_TYPES, TYPES, UNSCORED_TYPES } from './types.ts';

const SWAP_PEOPLE = 2000;

function swapEntities({ seed }: Config): Record<string, string[][]> {
  const random = createRandom(seed, 'swaps');
  const people = Array.from({ length: SWAP_PEOPLE }, () => createAuthor(random));
  return Object.fromEntries(
    KINDS.map((kind) => [TYPES[kind].own, people.map((person) => wordsOf(documentOf(person[kind])))]),
  );
}

const tagging: Tagging<Config> = {
  read: readEssays,
  types: SCORED_TYPES,
  unscoredTypes: UNSCORED_TYPES,
  metric: { name: 'micro_f5', unit: 'word', beta: 5 },
  // A seed of their own, or they would repeat the essays of a file that `generate` wrote with the run's seed.
  generate: ({ seed, generatedEssays: count, generatedWords: words, generatedCleanShare: cleanShare }) =>
    templateEssays({ seed: deriveSeed(seed, 'generated'), count, words, cleanShare }),
  swapEntities,
  rules: [...nameRules, ...valueRules],
  filters: [sentenceRoles, logitTrees],
  decodingKeys: ['instructors'],
  submission,
};

const recipe = { name: 'pii', settings, task: tagTask(tagging) };

export const pii: App<Config> = {
  ...recipe,
  summary: 'Find personal details in essays, and redact them.',
  files: { train: 'train.json', test: 'test.json' },
  corrections: 'corrections.csv',
  presets,
  commands: {
    generate: generateCommand(recipe, tagging),
    redact: redactCommand(async (run, options) => openTagger(tagging, await openMember(recipe, run), options)),
  },
};
