import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fixture, scratchFolder } from '../../fixtures/folders.ts';
import { openSafetensors } from './safetensors.ts';
import { openTorchCheckpoint } from './torch.ts';

const scratchFile = () => join(scratchFolder(), 'pytorch_model.bin');

describe.each(['zip.bin', 'zip64.bin', 'protocol4.bin', 'old.bin'])('%s', (name) => {
  const original = fixture('tensors', name);

  test('shared, strided, scalar, empty and half-precision tensors read as in PyTorch', () => {
    const file = openTorchCheckpoint(original);
    const expected = openSafetensors(fixture('tensors', 'expected.safetensors'));
    expect(file.names.toSorted()).toEqual([...expected.names, 'integers'].sort());
    for (const tensor of expected.names) expect(file.read(tensor), tensor).toEqual(expected.read(tensor));
    expect(() => file.read('integers')).toThrow(/"integers" as I64/);
    file.close();
    expected.close();
  });

  test('cut short anywhere, it is refused on opening', () => {
    const bytes = readFileSync(original);
    const path = scratchFile();
    const property = fc.property(fc.nat(bytes.length - 1), (length) => {
      writeFileSync(path, bytes.subarray(0, length));
      expect(() => openTorchCheckpoint(path)).toThrow(/pytorch_model.bin is damaged/);
    });
    fc.assert(property, { seed: 1, numRuns: 60, examples: [[0], [4], [bytes.length - 1]] });
  });

  test('with any byte changed, it either opens or gives an error that names the file', () => {
    const bytes = readFileSync(original);
    const path = scratchFile();
    const property = fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (position, flip) => {
      writeFileSync(path, bytes.with(position, at(bytes, position) ^ flip));
      try {
        openTorchCheckpoint(path).close();
      } catch (error) {
        expect(error).toBeInstanceOf(MedalistError);
        expect(String(error)).toContain(path);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('a pickled module is refused by name', () => {
  expect(() => openTorchCheckpoint(fixture('tensors', 'module.bin'))).toThrow(/"torch.nn.modules.linear.Linear"/);
});

test.each([
  ['GLOBAL', '\x80\x02cbuiltins\nprint\n)R.', /"builtins.print".*Nothing was run/],
  ['STACK_GLOBAL', '\x80\x04\x8c\x08builtins\x8c\x05print\x93)R.', /"builtins.print".*Nothing was run/],
  ['INST', '\x80\x02(ibuiltins\nprint\n.', /unexpected opcode 0x69/],
  ['a storage type', '\x80\x02ctorch\nFloatStorage\n)R.', /calls what cannot be called/],
])('a call through %s is refused', (_, pickle, message) => {
  const path = scratchFile();
  writeFileSync(path, pickle, 'latin1');
  expect(() => openTorchCheckpoint(path)).toThrow(message);
});

test("a trainer's checkpoint is told apart from a state dict", () => {
  expect(() => openTorchCheckpoint(fixture('tensors', 'nested.bin'))).toThrow(/not a flat dict of tensors/);
});
