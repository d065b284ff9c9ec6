import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { MedalistError, messageOf } from '@medalist/core';

/** An open file, read piece by piece: Node cannot read more than 2 GiB in one call. */
export interface BinaryFile {
  readonly path: string;
  readonly size: number;
  /** Throws unless the file holds `length` bytes from `start`. */
  expect(start: number, length: number): void;
  /** The bytes, in an ArrayBuffer of their own, so that any typed array can view them. */
  read(start: number, length: number): Buffer<ArrayBuffer>;
  close(): void;
}

const LARGEST_READ = 2 ** 30;
const LFS_POINTER = 'version https://git-lfs';

export function damaged(path: string, cause: string): MedalistError {
  return new MedalistError('model', `${path} is damaged: ${cause}. Download or copy it again.`);
}

/** docs/limits.md lists the limits. `excess` is what the file has, such as "a header of over 16 MB". */
export function overLimit(path: string, excess: string): MedalistError {
  const remedy = 'No encoder needs so much: download it again, or choose another model.';
  return new MedalistError('model', `${path} has ${excess}, which is the limit. ${remedy}`);
}

export function openBinaryFile(path: string): BinaryFile {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
  } catch (error) {
    throw new MedalistError('model', `Cannot open ${path}: ${messageOf(error)}`, { cause: error });
  }
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) {
    closeSync(descriptor);
    throw damaged(path, 'it is a folder or a device, not a file');
  }
  const { size } = stats;
  const cutShort = (needed: number) => damaged(path, `it is cut short, with ${size} of at least ${needed} bytes`);
  const expect = (start: number, length: number) => {
    if (start + length > size) throw cutShort(start + length);
  };
  return {
    path,
    size,
    expect,
    read(start, length) {
      if (descriptor === undefined) throw new Error(`${path} was read after it was closed.`);
      expect(start, length);
      const bytes = Buffer.allocUnsafeSlow(length);
      for (let done = 0; done < length;) {
        const piece = bytes.subarray(done, done + LARGEST_READ);
        const count = readSync(descriptor, piece, 0, piece.length, start + done);
        if (count === 0) throw damaged(path, 'it shrank while it was being read');
        done += count;
      }
      return bytes;
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}

export function startsWith(file: BinaryFile, text: string): boolean {
  return file.size >= text.length && file.read(0, text.length).toString('latin1') === text;
}

/** Opens a file for `parse`, whose result then owns it. If `parse` throws, the file is closed. */
export function parseBinaryFile<T>(path: string, parse: (file: BinaryFile) => T): T {
  const file = openBinaryFile(path);
  try {
    if (startsWith(file, LFS_POINTER)) {
      throw new MedalistError('model', `${path} is a Git LFS pointer, not weights. Run "git lfs pull" in its folder.`);
    }
    return parse(file);
  } catch (error) {
    file.close();
    throw error;
  }
}
