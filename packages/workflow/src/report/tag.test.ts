import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../test/sandbox.ts';
import { notesApp } from '../../test/tagging.ts';
import { runCommand } from '../index.ts';

test("a stored tag run's report marks its entities, and ranks the false ones by their scored types alone", async () => {
  const space = await createSandbox((invocation) => runCommand(notesApp, invocation));
  onTestFinished(space.remove);
  await space.copy(join(import.meta.dirname, '../../fixtures/tag-run-format-3'), 'runs/notes/quick');
  expect(await space.run('report')).toBe('Wrote runs/notes/quick/report.html\n');
  const page = await readFile(space.path('runs/notes/quick/report.html'), 'utf8');

  // As in its metrics.json: 7 of 15 predicted cities are right.
  for (const cell of ['NAME → NAME: 10 ', 'CITY → CITY: 7 ', 'O → CITY: 8 ']) expect(page).toContain(cell);
  const cities = Array.from(
    page.matchAll(/<mark class="right">([^<]*)<\/mark><span class="chip right">CITY/g),
    ([, city]) => city,
  );
  expect(new Set(cities)).toEqual(new Set(['oslo', 'lima', 'rome']));
  const doubts = Array.from(page.matchAll(/(\d+)% against the label/g), ([, doubt]) => Number(doubt));
  expect(doubts).toEqual(doubts.toSorted((a, b) => b - a));
  expect(doubts[0]).toBeLessThan(50);
});
