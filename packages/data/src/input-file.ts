// A user's file is plain, gzipped, zipped, or named by a path through a zip, such as download.zip/data/train.csv.
// It is read where it lies.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join, parse, relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { hashFile, MedalistError, messageOf } from '@medalist/core';
import { explainFileError } from './file-errors.ts';
import { checkUnpackedSize } from './limits.ts';
import { temporaryCopy } from './temporary-copy.ts';
import { CHUNK_BYTES, listZip, type ZipEntry } from './zip-file.ts';

/** A file with some of its layers of packing taken off. */
interface Layer {
  path: string;
  depth: number;
  /** Of the file on the disk. */
  stored: { size: number; version: string };
  read(): AsyncIterable<Buffer>;
}

const MAX_LAYERS = 4;
const extensionOf = (path: string) => extname(path).toLowerCase();
export const isZip = (path: string) => extensionOf(path) === '.zip';

/** The file on the disk: the zip that `path` leads through, or else `path`. */
export function storedFile(path: string): string {
  let nearest = path;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  return isZip(nearest) && statSync(nearest).isFile() ? nearest : path;
}

export const isPacked = (path: string) => isZip(storedFile(path)) || extensionOf(path) === '.gz';

/** A command opens its files several times, and should list or copy each once. */
function oncePerLayer<T>(make: (layer: Layer) => Promise<T>): (layer: Layer) => Promise<T> {
  const made = new Map<string, Promise<T>>();
  return (layer) => {
    const key = `${layer.stored.version} ${layer.depth} ${resolve(layer.path)}`;
    const result = made.get(key) ?? make(layer);
    made.set(key, result);
    result.catch(() => made.delete(key));
    return result;
  };
}

const copyOf = oncePerLayer((layer) => temporaryCopy(layer.path, layer.read()));
const onDisk = async (layer: Layer) => (layer.depth === 0 ? layer.path : copyOf(layer));
const entriesOf = oncePerLayer(async (layer) => listZip({ file: await onDisk(layer), path: layer.path }));

async function* gunzip(layer: Layer): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = pipeline(
    layer.read(),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    () => undefined,
  );
  let unpacked = 0;
  try {
    for await (const chunk of chunks) {
      checkUnpackedSize(layer.path, { stored: layer.stored.size, unpacked: (unpacked += chunk.length) });
      yield chunk;
    }
  } catch (cause) {
    const explained = explainFileError(cause, layer.path);
    if (explained instanceof MedalistError) throw explained;
    const problem = `not a whole gzip file (${messageOf(cause)})`;
    const remedy = 'Download it again or, if it is already unpacked, take .gz off its name.';
    throw new MedalistError('input', `${layer.path}: ${problem}. ${remedy}`, { cause });
  }
}

/** The entry that `inside` names or leads through. Without a name: the only one, or the one called as the zip is. */
function chooseEntry(zip: string, entries: readonly ZipEntry[], inside: string): ZipEntry {
  const fits = ({ name }: ZipEntry) =>
    inside === ''
      ? entries.length === 1 || [basename(name), parse(name).name].includes(parse(zip).name)
      : inside === name || (isZip(name) && inside.startsWith(`${name}/`));
  const [entry, another] = entries.filter(fits);
  if (entry && !another) return entry;
  const [first] = entries;
  if (!first) throw new MedalistError('input', `${zip}: this zip holds no file. Download it again.`);
  if (entry && inside !== '') {
    throw new MedalistError(
      'input',
      `${zip}: two files in this zip are named ${inside}. Unpack the one that you mean.`,
    );
  }
  const names = entries.slice(0, 12).map(({ name }) => name);
  const example = entries.find(({ name }) => /^train/i.test(basename(name))) ?? first;
  throw new MedalistError(
    'input',
    `${zip}: this zip holds ${inside && `no ${inside}, but `}${names.join(', ')}${entries.length > 12 ? ', …' : ''}. ` +
      `Name one, as in ${join(zip, example.name)}.`,
  );
}

async function outermost(path: string): Promise<Layer> {
  const { size, mtimeMs, ctimeMs } = await stat(path).catch((error: unknown) => {
    throw explainFileError(error, path);
  });
  const stored = { size, version: `${size} ${mtimeMs} ${ctimeMs}` };
  return { path, depth: 0, stored, read: () => createReadStream(path) };
}

async function innermost(path: string): Promise<Layer> {
  let layer = await outermost(storedFile(path));
  let inside = relative(layer.path, path).split(sep).join('/');
  for (let depth = 1; isZip(layer.path) || extensionOf(layer.path) === '.gz'; depth++) {
    if (depth > MAX_LAYERS) {
      throw new MedalistError('input', `${path}: packed more than ${MAX_LAYERS} times over. Unpack it yourself.`);
    }
    const outer = layer;
    if (isZip(outer.path)) {
      const entry = chooseEntry(outer.path, await entriesOf(outer), inside);
      inside = inside.slice(entry.name.length + 1);
      layer = { ...outer, depth, path: join(outer.path, entry.name), read: () => entry.read() };
      checkUnpackedSize(layer.path, { stored: outer.stored.size, unpacked: entry.size });
    } else {
      layer = { ...outer, depth, path: outer.path.slice(0, -'.gz'.length), read: () => gunzip(outer) };
    }
  }
  return layer;
}

/** A file's unpacked bytes, in pieces. */
export async function* readBytes(path: string): AsyncGenerator<Buffer, void> {
  try {
    yield* (await innermost(path)).read();
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** The extension that gives a file's format, in lower case: `.csv` for train.csv.gz, or for a zip of one CSV file. */
export async function inputExtension(path: string): Promise<string> {
  return extensionOf(isPacked(path) ? (await innermost(path)).path : path);
}

/** For formats that are read from their end: `path`, or a temporary copy of what it unpacks to. */
export async function seekableFile(path: string): Promise<string> {
  return onDisk(await innermost(path));
}

/** The paths of the files in a zip on the disk. */
export async function filesInZip(path: string): Promise<string[]> {
  return (await entriesOf(await outermost(path))).map(({ name }) => join(path, name));
}

/** The SHA-256 of a file's unpacked bytes, so that unpacking a download does not make it other data. */
export async function hashInput(path: string): Promise<string> {
  if (!isPacked(path)) return hashFile(path);
  const hash = createHash('sha256');
  for await (const chunk of readBytes(path)) hash.update(chunk);
  return hash.digest('hex');
}
