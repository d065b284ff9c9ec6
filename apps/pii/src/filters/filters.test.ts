import type { Prediction, TagFilter } from '@medalist/workflow';
import { expect, test } from 'vitest';
import { predictionOf, shown } from '../../fixtures/marked.ts';
import { logitTrees } from './logit-trees.ts';
import { sentenceRoles } from './sentence-roles.ts';

const job = { config: { seed: 1 }, extra: [] };

/** Through JSON, as a run stores it. */
async function fitted(filter: TagFilter<typeof job.config>, examples: Parameters<typeof filter.fit>[0]) {
  const filtering = await filter.load(JSON.parse(JSON.stringify(await filter.fit(examples, job))), job.config);
  return async (prediction: Prediction) => shown(prediction.document, await filtering(prediction));
}

test("the sentence classifier drops a teacher's name and a character's, and keeps the author's", async () => {
  const kept = await fitted(sentenceRoles, []);
  const text =
    'My name is [NAME_STUDENT Ada Obi]. In the lecture our instructor [NAME_STUDENT Bo Li] explained it to [EMAIL a@b.org]. ' +
    'We created a persona called [NAME_STUDENT Cy] for this.';
  expect(await kept(predictionOf(text))).toEqual(['NAME_STUDENT Ada Obi', 'EMAIL a@b.org']);
});

test('the trees learn from a neighbour which names are false, and need enough examples', async () => {
  const [right, wrong] = ['Here is [NAME_STUDENT Ada] now', 'Here [NAME_OTHER Bo] [NAME_STUDENT Li] now'];
  const examples = Array.from({ length: 200 }, (_, index) => {
    const prediction = predictionOf(index % 2 ? right : wrong, 0.5 + index / 500);
    return { ...prediction, truth: index % 2 ? prediction.entities : [] };
  });
  const kept = await fitted(logitTrees, examples);
  expect(await kept(predictionOf(`${right} and then . ${wrong} [ID_NUM 1234]`, 0.7))).toEqual([
    'NAME_STUDENT Ada',
    'ID_NUM 1234',
  ]);
  expect(logitTrees.fit(examples.slice(0, 20), job)).toBeNull();
});
