// Which pages are Medalist's to replace.
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { MedalistError } from '@medalist/core';
import { PAGE_START } from '@medalist/report';
import type { RunFiles } from '../run/layout.ts';

/** A link is the user's, whatever it leads to. */
export function isOurPage(path: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const start = Buffer.alloc(PAGE_START.length);
  const file = openSync(path, 'r');
  try {
    readSync(file, start);
  } finally {
    closeSync(file);
  }
  return start.toString() === PAGE_START;
}

export function checkReplaceable(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false }) || isOurPage(path)) return;
  throw new MedalistError(
    'run',
    `${path} is not a report of Medalist's, so it stays as it is. Move it, or give the report command an --output.`,
  );
}

export async function removeReport({ report }: RunFiles): Promise<void> {
  if (isOurPage(report)) await rm(report, { force: true });
}
