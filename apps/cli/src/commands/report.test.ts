import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TINY } from '../../../../packages/workflow/test/sandbox.ts';
import { createWorkspace } from '../../fixtures/workspace.ts';

let space: Awaited<ReturnType<typeof createWorkspace>>;
const read = (name: string) => readFile(space.path(name), 'utf8');

const LABELS = ['<i>fruit', '</text><i>', '"tools'];
const WORDS = ['apple pear plum', 'bus tram train', 'saw drill file'];
const RUN = '<i>run';
const TRAIN = 'train rows.csv --text text --label label --folds 2';

beforeAll(async () => {
  space = await createWorkspace();
  const rows = Array.from({ length: 90 }, (_, row) => ({
    text: `<i>${WORDS[row % 3] ?? ''} ${row}`,
    label: LABELS[row % 3] ?? '',
  }));
  await space.csv('rows.csv', [...rows, { text: 'apple pear plum mislabelled', label: '"tools' }]);
  expect(await space.run(`${TRAIN} --model tfidf --out ${RUN}`)).toContain(`Report: ${RUN}/report.html`);
});
afterAll(() => space.remove());

test("train's report finds the wrong label, and keeps labels, texts and the run's name as text", async () => {
  const page = await read(`${RUN}/report.html`);
  expect(page.match(/<article>.*?<\/article>/g)).toEqual([
    expect.stringMatching(/labelled &#34;tools.*fruit.*mislabelled/),
  ]);
  expect(page).toContain('&lt;/text&gt;&lt;i&gt; → &lt;/text&gt;&lt;i&gt;: 30 (100%)');
  expect(page).toContain('"tools → &lt;i&gt;fruit: 1 (3%)');
  expect(page).not.toContain('<i>');
});

test('a partial run has its curves and its note, is compared with a warning, and blends into a run with a report', async () => {
  const train = `${TRAIN} ${TINY} --epochs 2 --set exitLayers=[1] --out tiny`;
  await space.run(`${train} --only-fold 1`);
  expect(await read('tiny/report.html')).toMatch(/Only 1 of 2 folds[^]*>Loss<.*Validation score.*Score by exit layer/s);
  expect(await read('tiny/fold-1/events.out.tfevents.medalist')).toContain('epoch/head layer 1');
  await space.run(`report tiny ${RUN}`);
  const comparison = await read('comparison.html');
  expect(comparison).toMatch(/differ in their folds.*Reached by<\/dt><dd>&#60;i&#62;run.*<td>exitLayers/s);
  expect(comparison).not.toContain('<i>');

  await space.run(train);
  expect(await read('tiny/report.html')).not.toContain('Only 1 of 2');
  await space.run(`report tiny ${RUN}`);
  expect(await read('comparison.html')).not.toContain('class="warning"');
  await space.run(`blend --run tiny --run ${RUN} --method mean --out both`);
  expect(await read('both/report.html')).toContain('Members and methods');
  expect(Object.keys(await space.contents('both/members')).join()).not.toMatch(/report|tfevents/);
});

test("a report.html of the user's stays, and stops no training", async () => {
  await space.copy(RUN, 'own');
  await writeFile(space.path('own/report.html'), 'mine');
  const output = await space.run(`${TRAIN} --model tfidf --out own --overwrite`);
  expect(output).toMatch(/No report was written: .*stays as it is/);
  expect(output).not.toContain('Report:');
  expect(await space.refusal('report own')).toContain('stays as it is');
  expect(await space.refusal('report own --output rows.csv')).toContain('stays as it is');
  expect(await space.refusal('report own --output own/submission.csv')).toContain('belongs to');
  expect(await read('own/report.html')).toBe('mine');
});

test('--no-text quotes no row', async () => {
  expect(await space.refusal(`report ${RUN} --no-text`)).toContain('another --output');
  await space.run(`report ${RUN} --no-text --output shared.html`);
  expect(await read('shared.html')).toContain('Confusion matrix');
  expect(await read('shared.html')).not.toMatch(/apple|mislabelled/);
});

test('what is no trained run is refused', async () => {
  expect(await space.refusal('report')).toContain('needs a RUN');
  expect(await space.refusal('report encoder')).toContain('run.json');
  await space.copy(RUN, 'bare');
  for (const name of ['metrics.json', 'report.html']) await rm(space.path(`bare/${name}`));
  expect(await space.refusal('report bare')).toContain('no scores yet');
  expect(existsSync(space.path('bare/report.html'))).toBe(false);
});

test.each([2, 3])('a stored run of format %i gets a report, with a part for each kind of target', async (format) => {
  await space.copy(join(import.meta.dirname, `../../fixtures/run-format-${format}`), `format-${format}`);
  await space.run(`report format-${format}`);
  expect(await read(`format-${format}/report.html`)).toMatch(/Confusion matrix.*ROC curve.*Predicted and true values/s);
});

test('answers are marked in their context', async () => {
  const paragraphs = Array.from({ length: 8 }, (_, place) => ({
    context: `<i> the key ${place} lies under the 😀 mat today`,
    qas: [{ id: String(place), question: 'where', answers: [{ text: 'mat', answer_start: 31 }] }],
  }));
  await writeFile(space.path('squad.json'), JSON.stringify({ data: [{ title: 'keys', paragraphs }] }));
  await space.run(`train squad.json --task span ${TINY} --folds 2 --only-fold 0 --epochs 1 --out span`);
  const page = await read('span/report.html');
  expect(page).toMatch(/<mark class="[a-z ]*(missed|right)">mat<\/mark>/);
  expect(page).toMatch(/The mean of the steps so far.*Outcomes.*Length of contexts/s);
  expect(page).not.toContain('<i>');
});
