import { type FileHandle, open } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { MedalistError, messageOf } from '@medalist/core';
import { compressionRegistry, CompressionType, type DataType, type RecordBatch, RecordBatchReader } from 'apache-arrow';
import { decompress as decompressZstd } from 'fzstd';
import type * as Lz4 from 'lz4-napi';
import { explainFileError } from './file-errors.ts';
import { seekableFile } from './input-file.ts';

export type AnyBatch = RecordBatch<Record<string, DataType>>;

const FILE_MAGIC = Buffer.from('ARROW1');
const STREAM_MAGIC = Buffer.from([0xff, 0xff, 0xff, 0xff]);

/** A native addon, so it is loaded only for a file that needs it. */
function decompressLz4(bytes: Buffer): Buffer {
  return (createRequire(import.meta.url)('lz4-napi') as typeof Lz4).decompressFrameSync(bytes);
}

/** The library reads lengths from whatever it is given, so a foreign or cut-off file is turned away first. */
async function checkMagic(file: FileHandle): Promise<void> {
  async function holds(magic: Buffer, position: number) {
    const { buffer } = await file.read(Buffer.alloc(magic.length), 0, magic.length, position);
    return buffer.equals(magic);
  }
  if (await holds(STREAM_MAGIC, 0)) return;
  if (!(await holds(FILE_MAGIC, 0))) throw new Error('it does not start like one');
  if (!(await holds(FILE_MAGIC, (await file.stat()).size - FILE_MAGIC.length))) throw new Error('its end is missing');
}

export function unreadableArrow(path: string, cause: unknown): MedalistError {
  const remedy = 'Write it again, in Python with DataFrame.to_feather or write_ipc.';
  return new MedalistError('input', `${path}: not a whole Arrow file (${messageOf(cause)}). ${remedy}`, { cause });
}

/** The record batches of an Arrow IPC file or stream. A table without rows gives one empty batch. */
export async function* readRecordBatches(path: string): AsyncGenerator<AnyBatch> {
  // pandas compresses Feather files by default. Results are copied, because 64-bit columns must be aligned.
  compressionRegistry.set(CompressionType.LZ4_FRAME, {
    decode: (bytes) => new Uint8Array(decompressLz4(Buffer.from(bytes))),
  });
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => new Uint8Array(decompressZstd(bytes)) });
  let file: FileHandle | undefined;
  try {
    file = await open(await seekableFile(path));
    await checkMagic(file);
    const reader = await RecordBatchReader.from<Record<string, DataType>>(file);
    await reader.open();
    if (reader.closed) throw new Error('it has no schema');
    yield* reader;
  } catch (cause) {
    const explained = explainFileError(cause, path);
    throw explained instanceof MedalistError ? explained : unreadableArrow(path, cause);
  } finally {
    await file?.close();
  }
}

export async function readArrowSchema(path: string): Promise<AnyBatch['schema']> {
  for await (const { schema } of readRecordBatches(path)) return schema;
  throw new RangeError(`${path} gave no record batch.`);
}
