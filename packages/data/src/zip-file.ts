import { closeSync, createReadStream, fstatSync, openSync, read } from 'node:fs';
import { posix } from 'node:path';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { MedalistError, messageOf } from '@medalist/core';
import type { Entry, RandomAccessReader as RandomAccess, ZipFile } from 'yauzl';
import { explainFileError } from './file-errors.ts';

/** A zip's place on the disk, and its name in messages. They differ for a zip inside another. */
interface Zip {
  file: string;
  path: string;
}

export interface ZipEntry {
  name: string;
  size: number;
  read(): AsyncGenerator<Buffer>;
}

export const CHUNK_BYTES = 1 << 16;
const MAX_ENTRIES = 1e6;
const STORED = 0;
/** What macOS adds to a zip, and hidden files. */
const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.)/;

function damaged(path: string, cause: unknown): unknown {
  const explained = explainFileError(cause, path);
  if (explained instanceof MedalistError) return explained;
  const message = `${path}: cannot be read as a zip (${messageOf(cause)}). Download or copy it again.`;
  return new MedalistError('input', message, { cause });
}

async function withZip<T>({ file, path }: Zip, use: (opened: ZipFile) => Promise<T>): Promise<T> {
  const { fromRandomAccessReaderPromise, RandomAccessReader } = await import('yauzl');
  let descriptor: number | undefined;
  try {
    const opened = (descriptor = openSync(file, 'r'));
    const { size } = fstatSync(opened);
    // yauzl's own reader throws where nothing can catch it if a damaged zip64 record points beyond 2^53.
    class CheckedReader extends RandomAccessReader {
      override read(...[buffer, offset, length, position, done]: Parameters<RandomAccess['read']>): void {
        if (position + length > size) done(new Error('it points beyond its end'));
        else read(opened, buffer, offset, length, position, done);
      }
    }
    return await use(await fromRandomAccessReaderPromise(new CheckedReader(), size, { autoClose: false }));
  } catch (cause) {
    throw damaged(path, cause);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** yauzl's own streams move 16 KB at a time, and it leaves the checksum to its caller. */
async function* readEntry(zip: Zip, entry: Entry): AsyncGenerator<Buffer> {
  if (!entry.canDecodeFileData()) {
    const problem = entry.isEncrypted() ? 'has a password' : 'is packed by another method than Deflate';
    throw new MedalistError('input', `${zip.path}: ${entry.fileName} ${problem}. Unpack the zip yourself.`);
  }
  const header = await withZip(zip, (opened) => opened.readLocalFileHeaderPromise(entry, { minimal: true }));
  let [size, checksum] = [0, 0];
  try {
    if (entry.compressedSize > 0) {
      const start = header.fileDataStart;
      const stored = createReadStream(zip.file, { start, end: start + entry.compressedSize - 1 });
      const chunks: AsyncIterable<Buffer> =
        entry.compressionMethod === STORED
          ? stored
          : pipeline(stored, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
      for await (const chunk of chunks) {
        if ((size += chunk.length) > entry.uncompressedSize) break;
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    }
    if (size !== entry.uncompressedSize || checksum !== entry.crc32) throw new Error(`${entry.fileName} is damaged`);
  } catch (cause) {
    throw damaged(zip.path, cause);
  }
}

/** The files in a zip or zip64 archive. yauzl refuses a name that is absolute or leads out with "..". */
export function listZip(zip: Zip): Promise<ZipEntry[]> {
  return withZip(zip, async (opened) => {
    if (opened.entryCount > MAX_ENTRIES) {
      const problem = `holds more than the limit of ${MAX_ENTRIES.toLocaleString('en')} files`;
      throw new MedalistError('input', `${zip.path}: ${problem}. Unpack the zip yourself.`);
    }
    const entries: ZipEntry[] = [];
    for await (const entry of opened.eachEntry()) {
      const name = posix.normalize(entry.fileName);
      if (name.endsWith('/') || CLUTTER.test(name)) continue;
      entries.push({ name, size: entry.uncompressedSize, read: () => readEntry(zip, entry) });
    }
    return entries;
  });
}
