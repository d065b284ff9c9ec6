// A pickle is a program for a stack machine, and Python lets it call anything. This machine only builds data: each name
// that a pickle imports must be in the caller's table. Opcodes are as in Python's pickletools, protocols 2 to 5.
import { MedalistError } from '@medalist/core';
import { type BinaryFile, damaged, overLimit } from './binary-file.ts';

/** Stands in for a Python class or function. */
export class Constructor {
  readonly build: (args: unknown[]) => unknown;

  constructor(build: (args: unknown[]) => unknown) {
    this.build = build;
  }
}

export interface PickleRules {
  /** What each allowed `module.name` stands for. */
  globals: ReadonlyMap<string, unknown>;
  /** The object that a reference to data outside the pickle stands for. */
  persistent(id: unknown): unknown;
}

const STOP = 0x2e;
const MAX_NAME_BYTES = 256;
/** A state dict spends under 200 bytes on a tensor. */
const MAX_BYTES = 2e6;

class Machine {
  position: number;
  private readonly file: BinaryFile;
  private readonly start: number;
  private readonly bytes: Buffer;
  private passedItems = 0;
  private readonly rules: PickleRules;
  private readonly stack: unknown[] = [];
  private readonly marks: number[] = [];
  private readonly memo = new Map<number, unknown>();

  constructor(file: BinaryFile, start: number, rules: PickleRules) {
    this.file = file;
    this.position = this.start = start;
    this.bytes = file.read(start, Math.min(MAX_BYTES, file.size - start));
    this.rules = rules;
  }

  run(): unknown {
    for (let opcode = this.unsigned(1); opcode !== STOP; opcode = this.unsigned(1)) {
      if (!this.change(opcode)) this.stack.push(this.make(opcode));
    }
    return this.pop();
  }

  /** Carries out an opcode that adds nothing to the stack. False for any other. */
  private change(opcode: number): boolean {
    switch (opcode) {
      case 0x80: // PROTO
      case 0x95: // FRAME
        this.take(opcode === 0x80 ? 1 : 8);
        return true;
      case 0x28: // MARK
        this.marks.push(this.stack.length);
        return true;
      case 0x71: // BINPUT
      case 0x72: // LONG_BINPUT
        this.memo.set(this.unsigned(opcode === 0x71 ? 1 : 4), this.stack.at(-1));
        return true;
      case 0x94: // MEMOIZE
        this.memo.set(this.memo.size, this.stack.at(-1));
        return true;
      case 0x61: // APPEND
      case 0x65: // APPENDS
        this.append(opcode === 0x61 ? this.popLast(1) : this.popToMark());
        return true;
      case 0x73: // SETITEM
      case 0x75: // SETITEMS
        this.setItems(opcode === 0x73 ? this.popLast(2) : this.popToMark());
        return true;
      case 0x62: // BUILD sets attributes. A state dict's only one, _metadata, holds module versions.
        this.pop();
        return true;
      default:
        return false;
    }
  }

  /** The value that an opcode pushes. Tuples and lists are arrays, and dicts are Maps. */
  private make(opcode: number): unknown {
    switch (opcode) {
      case 0x4e: // NONE
        return null;
      case 0x88: // NEWTRUE
      case 0x89: // NEWFALSE
        return opcode === 0x88;
      case 0x4b: // BININT1
        return this.unsigned(1);
      case 0x4d: // BININT2
        return this.unsigned(2);
      case 0x4a: // BININT
        return this.take(4).readInt32LE();
      case 0x8a: // LONG1
        return this.long(this.unsigned(1));
      case 0x47: // BINFLOAT
        return this.take(8).readDoubleBE();
      case 0x55: // SHORT_BINSTRING
      case 0x8c: // SHORT_BINUNICODE
        return this.take(this.unsigned(1)).toString();
      case 0x54: // BINSTRING
      case 0x58: // BINUNICODE
        return this.take(this.unsigned(4)).toString();
      case 0x29: // EMPTY_TUPLE
      case 0x5d: // EMPTY_LIST
        return [];
      case 0x85: // TUPLE1
      case 0x86: // TUPLE2
      case 0x87: // TUPLE3
        return this.popLast(opcode - 0x84);
      case 0x74: // TUPLE
        return this.popToMark();
      case 0x7d: // EMPTY_DICT
        return new Map();
      case 0x68: // BINGET
      case 0x6a: // LONG_BINGET
        return this.recall(this.unsigned(opcode === 0x68 ? 1 : 4));
      case 0x63: // GLOBAL
        return this.global([this.line(), this.line()]);
      case 0x93: // STACK_GLOBAL
        return this.global(this.popLast(2));
      case 0x52: // REDUCE
        return this.construct(this.popLast(2));
      case 0x51: // BINPERSID
        return this.rules.persistent(this.pass(this.pop()));
      default:
        throw this.malformed(`has the unexpected opcode 0x${opcode.toString(16)}`);
    }
  }

  private global(parts: unknown[]): unknown {
    if (!parts.every((part) => typeof part === 'string')) throw this.malformed('imports something with no name');
    const name = parts.join('.');
    if (this.rules.globals.has(name)) return this.rules.globals.get(name);
    throw new MedalistError(
      'model',
      `${this.file.path} asks for the Python object ${JSON.stringify(name.slice(0, MAX_NAME_BYTES))}, and only plain tensors are loaded. ` +
        'Nothing was run. If you trust the file, load it in Python and write it with save_pretrained.',
    );
  }

  private construct([callee, args]: unknown[]): unknown {
    if (!(callee instanceof Constructor) || !Array.isArray(args)) throw this.malformed('calls what cannot be called');
    return callee.build(this.pass(args));
  }

  /** A pickle can hand one long list to the rules again and again, for two bytes a time. */
  private pass<T>(value: T): T {
    const lengthOf = (list: unknown) => (Array.isArray(list) ? list.length : 0);
    if (Array.isArray(value)) for (const item of value) this.passedItems += 1 + lengthOf(item);
    if (this.passedItems <= MAX_BYTES) return value;
    throw overLimit(this.file.path, `a pickle that passes on more than ${MAX_BYTES.toLocaleString('en')} values`);
  }

  private append(items: unknown[]): void {
    const list = this.stack.at(-1);
    if (!Array.isArray(list)) throw this.malformed('appends to what is not a list');
    for (const item of items) list.push(item);
  }

  private setItems(items: unknown[]): void {
    const dict = this.stack.at(-1);
    if (!(dict instanceof Map)) throw this.malformed('sets items of what is not a dict');
    for (let index = 0; index < items.length; index += 2) dict.set(items[index], items[index + 1]);
  }

  private recall(key: number): unknown {
    if (!this.memo.has(key)) throw this.malformed('refers to a value that it never stored');
    return this.memo.get(key);
  }

  private popLast(count: number): unknown[] {
    if (count < 0 || count > this.stack.length) throw this.malformed('takes more values than it has made');
    return this.stack.splice(this.stack.length - count);
  }

  private pop(): unknown {
    return this.popLast(1)[0];
  }

  private popToMark(): unknown[] {
    const mark = this.marks.pop();
    if (mark === undefined) throw this.malformed('closes a list that it never opened');
    return this.popLast(this.stack.length - mark);
  }

  private take(length: number): Buffer {
    this.file.expect(this.position, length);
    const from = this.position - this.start;
    if (from + length > MAX_BYTES) throw overLimit(this.file.path, `a pickle of more than ${MAX_BYTES / 1e6} MB`);
    this.position += length;
    return this.bytes.subarray(from, from + length);
  }

  private unsigned(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  private long(length: number): number {
    const bits = this.take(length).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
    return Number(BigInt.asIntN(length * 8, bits));
  }

  private line(): string {
    const ahead = this.bytes.subarray(this.position - this.start).subarray(0, MAX_NAME_BYTES);
    const length = ahead.indexOf('\n');
    if (length < 0) throw this.malformed('is cut short, or has a name with no end');
    this.position += length + 1;
    return ahead.toString('utf8', 0, length);
  }

  private malformed(fault: string): MedalistError {
    return damaged(this.file.path, `its pickle ${fault} (before byte ${this.position})`);
  }
}

/** Reads the pickle at byte `start`. `end` is the byte after it. */
export function readPickle(file: BinaryFile, start: number, rules: PickleRules): { value: unknown; end: number } {
  const machine = new Machine(file, start, rules);
  return { value: machine.run(), end: machine.position };
}
