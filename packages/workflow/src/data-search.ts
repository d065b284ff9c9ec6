// Finds a competition's files as they arrive: loose, gzipped, zipped, or in a sub-folder of a folder or of a zip.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, sep } from 'node:path';
import { MedalistError } from '@medalist/core';
import { filesInZip, isZip } from '@medalist/data';

const MAX_FOLDER_DEPTH = 2;

/** Where to look: files on the disk first, and only then inside those of them that are zips. */
export type Places = readonly string[];

export function packedForms(names: readonly string[]): string[] {
  return names.flatMap((name) => [name, `${name}.gz`, `${name}.zip`, `${parse(name).name}.zip`]);
}

/** The best of `paths` for a file that goes by any of `names`, in any letter case. */
function bestMatch(paths: readonly string[], names: readonly string[]): string | undefined {
  const forms = packedForms(names);
  const named = paths.filter((path) => forms.some((form) => form.toLowerCase() === basename(path).toLowerCase()));
  const depth = named.reduce((least, path) => Math.min(least, path.split(sep).length), Infinity);
  const nearest = named.filter((path) => path.split(sep).length === depth);
  const [first] = nearest;
  const rival = nearest.find((path) => dirname(path) !== dirname(first ?? path));
  if (rival !== undefined) {
    const remedy = 'Remove one, or name the folder or zip that you mean with --data.';
    throw new MedalistError('input', `Both ${first ?? ''} and ${rival} could be ${names.join(' or ')}. ${remedy}`);
  }
  const exact = forms.flatMap((form) => nearest.filter((path) => basename(path) === form));
  return exact[0] ?? first;
}

async function zippedFiles(places: Places): Promise<string[]> {
  return (await Promise.all(places.filter(isZip).map(filesInZip))).flat();
}

export async function findFile(places: Places, names: readonly string[]): Promise<string | undefined> {
  return bestMatch(places, names) ?? bestMatch(await zippedFiles(places), names);
}

/** A file that may be absent counts only beside `anchor`, or loose among `places`. No other zip is opened for it. */
export async function findBeside(places: Places, anchor: string, name: string): Promise<string | undefined> {
  const beside = (path: string) => dirname(path) === dirname(anchor);
  const zips = places.filter((path) => anchor.startsWith(path + sep));
  const loose = zips.length > 0 ? places : places.filter(beside);
  return bestMatch(loose, [name]) ?? bestMatch((await zippedFiles(zips)).filter(beside), [name]);
}

function contentsOf(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !name.startsWith('.') && name !== '__MACOSX')
      .sort()
      .map((name) => join(folder, name));
  } catch {
    // A folder that is absent or not ours to read holds nothing for us.
    return [];
  }
}

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/**
 * The files of the first level under `root` at which one of `files` is found. Deeper levels are then left alone, so
 * that a missing test file is an error, and not an old one from a sub-folder.
 */
export async function findPlaces(
  root: string,
  files: readonly (readonly string[])[],
  skipped: string,
): Promise<Places> {
  let paths = statOf(root)?.isFile() ? [root] : contentsOf(root);
  for (let depth = 0; depth <= MAX_FOLDER_DEPTH; depth++) {
    const places = paths.filter((path) => statOf(path)?.isFile());
    if (files.some((names) => bestMatch(places, names) !== undefined)) return places;
    for (const names of files) if ((await findFile(places, names)) !== undefined) return places;
    paths = paths.filter((path) => path !== skipped && statOf(path)?.isDirectory()).flatMap(contentsOf);
  }
  return [];
}
