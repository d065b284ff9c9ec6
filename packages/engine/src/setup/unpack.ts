import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createInflateRaw } from 'node:zlib';

/** The few dozen of a wheel's 17,000 files that the binding needs. */
const NEEDED = [
  /^tensorflow\/libtensorflow_(cc|framework)\.(so\.2|2\.dylib)$/,
  /^tensorflow\/include\/(tensorflow\/c(\/eager)?|xla\/tsl\/c)\/\w+\.h$/,
  /^tensorflow\/include\/(tensorflow\/core|tsl)\/platform\/ctstring\w*\.h$/,
  /^nvidia\/\w+\/lib\/[\w-]+\.so[.\d]*$/,
  /^nvidia\/cuda_nvcc\/(bin\/ptxas|nvvm\/libdevice\/[\w.]+)$/,
];

/** yauzl's own streams move 16 KB at a time, which is slow for a library of 800 MB. */
const CHUNK_BYTES = 1 << 20;

/** The zip method for no compression. Wheels otherwise use deflate. */
const STORED = 0;

/** Unpacks the libraries, C API headers and CUDA compiler files of a wheel, at their paths in the wheel. */
export async function unpackWheel(wheel: string, folder: string): Promise<void> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(wheel);
  for await (const entry of zip.eachEntry()) {
    if (!NEEDED.some((pattern) => pattern.test(entry.fileName))) continue;
    const path = join(folder, entry.fileName);
    await mkdir(dirname(path), { recursive: true });
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    await pipeline(
      createReadStream(wheel, { start, end: start + entry.compressedSize - 1, highWaterMark: CHUNK_BYTES }),
      entry.compressionMethod === STORED ? new PassThrough() : createInflateRaw({ chunkSize: CHUNK_BYTES }),
      createWriteStream(path, { mode: entry.fileName.includes('/bin/') ? 0o755 : 0o644, flush: true }),
    );
  }
}
