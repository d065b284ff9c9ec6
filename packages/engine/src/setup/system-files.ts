import { readdirSync, readFileSync } from 'node:fs';

/** A file under /proc or /sys, trimmed. Empty where this system lacks it or hides it. */
export function readSystemFile(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** The names in a folder under /sys. None where this system lacks it or hides it. */
export function listSystemFolder(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}
