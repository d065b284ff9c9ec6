import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { openEventLog, readScalars } from './events.ts';

const folder = mkdtempSync(join(tmpdir(), 'medalist-events-'));
afterAll(() => rmSync(folder, { recursive: true }));
vi.spyOn(Date, 'now').mockReturnValue(1_700_000_000_500);

const REFERENCE = readFileSync(join(import.meta.dirname, '../fixtures/events.bin'));

function writeAll(path: string): void {
  const log = openEventLog(path);
  log.rewind('step', 1);
  log.add('step', 1, { loss: 0.7 });
  log.add('step', 300, { loss: 0 });
  log.add('epoch', 1, { loss: -1.5, score: null, 地名: 0.25 });
}

test('writes the bytes that TensorBoard writes, and reads them', () => {
  const path = join(folder, 'new', 'events');
  writeAll(path);
  expect(readFileSync(path)).toEqual(REFERENCE);
  expect(readScalars(path, 'step/loss')).toEqual([
    { step: 1, value: Math.fround(0.7) },
    { step: 300, value: 0 },
  ]);
});

test('mends a file that was cut short at any byte, or that ends in zeros', () => {
  const path = join(folder, 'cut');
  for (let length = 0; length <= REFERENCE.length; length++) {
    for (const zeros of [0, 40]) {
      writeFileSync(path, Buffer.concat([REFERENCE.subarray(0, length), Buffer.alloc(zeros)]));
      writeAll(path);
      expect(readFileSync(path).equals(REFERENCE), `${length} bytes and ${zeros} zeros`).toBe(true);
    }
  }
});
