// Tensors are read synchronously and in place, so this finds where each entry's bytes lie. Zip libraries stream them.
// Field offsets are those of PKWARE's APPNOTE.TXT, sections 4.3 and 4.5.3.
import { MedalistError } from '@medalist/core';
import { type BinaryFile, damaged, overLimit } from './binary-file.ts';

export interface ByteRange {
  start: number;
  length: number;
}

export const ZIP_SIGNATURE = 'PK\x03\x04';
const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const MAX_COMMENT_BYTES = 0xffff;
const MAX_ENTRIES = 100_000;
const IN_ZIP64_FIELD = 0xffffffff;

function record(file: BinaryFile, { start, length }: ByteRange, signature: string): Buffer {
  const bytes = file.read(start, length);
  if (bytes.toString('latin1', 0, 4) !== signature) throw damaged(file.path, `no zip record starts at byte ${start}`);
  return bytes;
}

const readUint64 = (bytes: Buffer, offset: number) => Number(bytes.readBigUInt64LE(offset));

function findDirectory(file: BinaryFile): { start: number; entryCount: number } {
  const tailLength = Math.min(file.size, LOCATOR_BYTES + END_BYTES + MAX_COMMENT_BYTES);
  const tail = file.read(file.size - tailLength, tailLength);
  const end = tail.lastIndexOf('PK\x05\x06', -END_BYTES, 'latin1');
  if (end < LOCATOR_BYTES) throw damaged(file.path, 'it is cut short, before its zip directory ends');
  const locator = tail.subarray(end - LOCATOR_BYTES, end);
  if (locator.toString('latin1', 0, 4) !== 'PK\x06\x07') {
    return { start: tail.readUInt32LE(end + 16), entryCount: tail.readUInt16LE(end + 10) };
  }
  const end64 = record(file, { start: readUint64(locator, 8), length: 56 }, 'PK\x06\x06');
  return { start: readUint64(end64, 48), entryCount: readUint64(end64, 32) };
}

/** The 64-bit values in an entry's extra fields: one for each 32-bit field that overflowed, in order. */
function zip64Values(extra: Buffer): number[] {
  for (let offset = 0; offset + 4 <= extra.length; offset += 4 + extra.readUInt16LE(offset + 2)) {
    if (extra.readUInt16LE(offset) !== 1) continue;
    const field = extra.subarray(offset + 4, offset + 4 + extra.readUInt16LE(offset + 2));
    return Array.from({ length: Math.floor(field.length / 8) }, (_, index) => readUint64(field, index * 8));
  }
  return [];
}

/** Where each entry of an uncompressed zip or zip64 archive lies, by name. */
export function listZip(file: BinaryFile): Map<string, ByteRange> {
  const directory = findDirectory(file);
  if (directory.entryCount > MAX_ENTRIES) {
    throw overLimit(file.path, `more than ${MAX_ENTRIES.toLocaleString('en')} zip entries`);
  }
  const entries = new Map<string, ByteRange>();
  let position = directory.start;
  for (let index = 0; index < directory.entryCount; index++) {
    const fixed = record(file, { start: position, length: 46 }, 'PK\x01\x02');
    const nameLength = fixed.readUInt16LE(28);
    const rest = file.read(position + fixed.length, nameLength + fixed.readUInt16LE(30));
    position += fixed.length + rest.length + fixed.readUInt16LE(32);
    const name = rest.toString('utf8', 0, nameLength);
    if (fixed.readUInt16LE(10) !== 0) {
      throw new MedalistError(
        'model',
        `${file.path} is a compressed archive, which torch.save does not write. Unpack it, or save the weights again.`,
      );
    }
    const wide = zip64Values(rest.subarray(nameLength));
    const field = (offset: number) => {
      const value = fixed.readUInt32LE(offset);
      return value === IN_ZIP64_FIELD ? (wide.shift() ?? value) : value;
    };
    const [length, , localStart] = [field(24), field(20), field(42)];
    const local = record(file, { start: localStart, length: 30 }, ZIP_SIGNATURE);
    const start = localStart + local.length + local.readUInt16LE(26) + local.readUInt16LE(28);
    file.expect(start, length);
    entries.set(name, { start, length });
  }
  return entries;
}
