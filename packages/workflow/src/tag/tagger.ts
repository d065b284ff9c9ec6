// A stored run, tagging documents that it has not seen.
import { at, MedalistError } from '@medalist/core';
import { type Entity, type TaggedDocument, wordsOf } from '@medalist/data';
import { loadTagModel } from '@medalist/tasks';
import { loadWordEncoder } from '@medalist/tokenize';
import { z } from 'zod';
import type { Member } from '../app.ts';
import type { PredictorOptions } from '../classify/predictor.ts';
import { startForPrediction } from '../run/engine.ts';
import { foldFiles, type FoldId, runFiles } from '../run/layout.ts';
import { appWithSetting } from '../run/manifest.ts';
import { openMember, type OpenMember } from '../run/member.ts';
import { openModels } from '../run/models.ts';
import { openDecoder, type Refinements, type TagOptions } from './decoder.ts';
import { type TagConfig, tagConfig } from './description.ts';
import { readMemberWeights } from './member-weights.ts';
import { addWeighted, type WordProbabilities } from './probabilities.ts';
import { classesOf, type EntityTypes, readTypes } from './types.ts';

export interface Tagger extends EntityTypes {
  /** Each document's entities, in order, with their confidence. */
  tag(documents: readonly TaggedDocument[], options?: TagOptions): Promise<Entity[][]>;
  /** The mean over the run's models. */
  probabilities(documents: readonly TaggedDocument[]): Promise<WordProbabilities[]>;
  close(): void;
}

export interface WordPredictor {
  predict(documents: readonly TaggedDocument[]): Promise<Float32Array[]>;
  close(): void;
}

async function openBlend({ run, blended = [] }: Member<TagConfig>, options: PredictorOptions): Promise<WordPredictor> {
  const members = blended.filter((member) => member !== null);
  const weights = await readMemberWeights(run, members.length);
  const predictors = await openModels(members, (member) => openWordPredictor(member, options), options.resident);
  return {
    async predict(documents) {
      const sums: Float32Array[] = [];
      await predictors.forEach(async (own, index) =>
        addWeighted(sums, await own.predict(documents), at(weights, index)),
      );
      return sums;
    },
    close: predictors.close,
  };
}

export async function openWordPredictor(member: Member<TagConfig>, options: PredictorOptions): Promise<WordPredictor> {
  if (member.blended) return openBlend(member, options);
  const { run, config, folds } = member;
  const { types, unscoredTypes } = await readTypes(run);
  const words = await loadWordEncoder(run.tokenizer, config);
  await startForPrediction(config, options.note);
  function load(fold: FoldId) {
    const path = foldFiles(run, fold).model;
    const model = loadTagModel(path);
    if (model.classes.scored === types.length && model.classes.unscored === unscoredTypes.length) return model;
    model.close();
    throw new MedalistError('run', `${path} finds other types than ${run.targets} lists. Train again.`);
  }
  const models = await openModels(folds, load, options.resident);
  return {
    async predict(documents) {
      const pieces = documents.map((document) => words.encode(wordsOf(document)));
      const sums: Float32Array[] = [];
      await models.forEach(async (model) => addWeighted(sums, await model.predict(pieces), 1 / folds.length));
      return sums;
    },
    close: models.close,
  };
}

/** Only the rules and filters of `description` run, so `{}` gives the models and thresholds alone. */
export async function openTagger<Config extends TagConfig>(
  description: Refinements<Config>,
  member: Member<Config>,
  options: PredictorOptions,
): Promise<Tagger> {
  const known = await readTypes(member.run);
  const classes = classesOf(known);
  const decode = await openDecoder(description, member);
  const predictor = await openWordPredictor(member, options);
  const probabilities: Tagger['probabilities'] = async (documents) =>
    (await predictor.predict(documents)).map((values) => ({ classes, values }));
  return {
    ...known,
    probabilities,
    async tag(documents, tagOptions) {
      const entities: Entity[][] = [];
      for (const [index, words] of (await probabilities(documents)).entries()) {
        entities.push(await decode(at(documents, index), words, tagOptions));
      }
      return entities;
    },
    close: () => predictor.close(),
  };
}

const taggingApp = (folder: string) => appWithSetting(runFiles(folder), 'spaceToken');

export const isTagRun = async (folder: string) => (await taggingApp(folder)) !== undefined;

/** Opens any app's run of tagging, without that app's own settings. */
export async function openTagRun(folder: string): Promise<OpenMember<TagConfig>> {
  const name = await taggingApp(folder);
  if (name !== undefined) return openMember({ name, settings: z.object(tagConfig.shape) }, runFiles(folder));
  throw new MedalistError('run', `${folder} is not a run of tagging. Check the path, or train one with --task tag.`);
}
