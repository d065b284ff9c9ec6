// torch.save's two layouts, as in torch/serialization.py. Both hold a pickled dict of tensors, each a strided view of a
// storage whose bytes lie outside the pickle: in zip entries since PyTorch 1.6, and one after another before that.
import { at, MedalistError } from '@medalist/core';
import { z } from 'zod';
import { type BinaryFile, damaged, overLimit, parseBinaryFile, startsWith } from './binary-file.ts';
import { checked } from './json.ts';
import { Constructor, type PickleRules, readPickle } from './pickle.ts';
import { type Checkpoint, ELEMENT_BYTES, elementCount, entryOf, readFloats, size, sizes } from './tensors.ts';
import { type ByteRange, listZip, ZIP_SIGNATURE } from './zip.ts';

const STORAGE_DTYPES = {
  Double: 'F64',
  Float: 'F32',
  Half: 'F16',
  BFloat16: 'BF16',
  Long: 'I64',
  Int: 'I32',
  Short: 'I16',
  Char: 'I8',
  Byte: 'U8',
  Bool: 'BOOL',
};
/** A view may repeat values, as an expanded mask does, but a few bytes must not unfold into gigabytes. */
const MAX_REPEATED_ELEMENTS = 2 ** 22;
const OLD_LAYOUT_MAGIC = Number(0x1950a86a20f9469cfc6cn);

const storageType = z.object({ dtype: z.string(), width: size });
const storage = storageType.extend({ key: z.string() });
const tensorView = z.object({ storage, offset: size, shape: sizes, strides: sizes });
const namedView = z.tuple([z.string(), tensorView]);
/** ('storage', type, key, device, element count), and in the older layout a last item that is None since PyTorch 0.4. */
const storageId = z.tuple([z.literal('storage'), storageType, z.string(), z.string(), size], z.null());
type TensorView = z.infer<typeof tensorView>;

/** The pickled dict, and where the bytes of each storage lie, by key. */
interface Contents {
  state: unknown;
  ranges: Map<string, ByteRange>;
}

/** Rules for a state dict. `widths` gathers the bytes per element of each storage that it refers to. */
function stateDictRules(path: string, widths = new Map<string, number>()): PickleRules {
  const pairs = z.array(z.tuple([z.unknown(), z.unknown()])).optional();
  const tensor = new Constructor(([storage, offset, shape, strides]) => ({ storage, offset, shape, strides }));
  return {
    globals: new Map<string, unknown>([
      ['collections.OrderedDict', new Constructor(([items]) => new Map(checked(items, pairs, `A dict in ${path}`)))],
      ['torch._utils._rebuild_tensor', tensor],
      ['torch._utils._rebuild_tensor_v2', tensor],
      ['torch._utils._rebuild_parameter', new Constructor(([data]) => data)],
      ...Object.entries(STORAGE_DTYPES).map(
        ([type, dtype]) => [`torch.${type}Storage`, { dtype, width: ELEMENT_BYTES.get(dtype) }] as const,
      ),
    ]),
    persistent(id) {
      const [, type, key] = checked(id, storageId, `A storage in ${path}`);
      widths.set(key, type.width);
      return { ...type, key };
    },
  };
}

function bigEndian(path: string): MedalistError {
  return new MedalistError('model', `${path} is big-endian. Load it in Python and write it with save_pretrained.`);
}

function readZipLayout(file: BinaryFile): Contents {
  // Every entry is in one top folder, which is named after the file as it was first saved.
  const entries = new Map([...listZip(file)].map(([name, range]) => [name.slice(name.indexOf('/') + 1), range]));
  const pickle = entries.get('data.pkl');
  if (!pickle) throw damaged(file.path, 'it is a zip archive with no data.pkl, so torch.save did not write it');
  const order = entries.get('byteorder');
  if (order?.length === 3 && file.read(order.start, 3).toString() === 'big') throw bigEndian(file.path);
  const ranges = new Map<string, ByteRange>();
  for (const [name, range] of entries) if (name.startsWith('data/')) ranges.set(name.slice('data/'.length), range);
  return { state: readPickle(file, pickle.start, stateDictRules(file.path)).value, ranges };
}

function readOldLayout(file: BinaryFile): Contents {
  const widths = new Map<string, number>();
  const rules = stateDictRules(file.path, widths);
  let position = 0;
  const nextPickle = () => {
    const { value, end } = readPickle(file, position, rules);
    position = end;
    return value;
  };
  if (!startsWith(file, '\x80') || nextPickle() !== OLD_LAYOUT_MAGIC) {
    throw damaged(file.path, 'it does not start like a PyTorch checkpoint');
  }
  nextPickle(); // The layout's version, which never changed.
  nextPickle(); // The writer's byte order. This layout stores little-endian values whatever it says.
  const state = nextPickle();
  const ranges = new Map<string, ByteRange>();
  for (const key of checked(nextPickle(), z.array(z.string()), `The list of storages in ${file.path}`)) {
    const width = widths.get(key);
    if (width === undefined) throw damaged(file.path, `no tensor uses its storage ${key}`);
    const range = { start: position + 8, length: Number(file.read(position, 8).readBigUInt64LE()) * width };
    file.expect(range.start, range.length);
    ranges.set(key, range);
    position = range.start + range.length;
  }
  return { state, ranges };
}

/** How many elements of its storage a view stretches over. */
function spanOf({ shape, strides }: TensorView): number {
  if (elementCount(shape) === 0) return 0;
  return shape.reduce((span, length, axis) => span + (length - 1) * at(strides, axis), 1);
}

/** A view's elements in row-major order. */
function gather(span: Float32Array, { shape, strides }: TensorView): Float32Array {
  const isRowMajor = shape.every(
    (length, axis) => length === 1 || strides[axis] === elementCount(shape.slice(axis + 1)),
  );
  if (isRowMajor) return span;
  return new Float32Array(elementCount(shape)).map((_, index) => {
    let source = 0;
    for (let axis = shape.length - 1, rest = index; axis >= 0; axis--) {
      const length = at(shape, axis);
      source += (rest % length) * at(strides, axis);
      rest = Math.floor(rest / length);
    }
    return at(span, source);
  });
}

function parseTorch(file: BinaryFile): Checkpoint {
  const { path } = file;
  const { state, ranges } = startsWith(file, ZIP_SIGNATURE) ? readZipLayout(file) : readOldLayout(file);
  function refuseState(): never {
    throw new MedalistError(
      'model',
      `${path} is not a flat dict of tensors. Write it with torch.save(model.state_dict(), ...) or save_pretrained.`,
    );
  }
  const entries = new Map<string, { view: TensorView; start: number }>();
  for (const item of state instanceof Map ? state : refuseState()) {
    const [name, view] = namedView.safeParse(item).data ?? refuseState();
    const { key, width } = view.storage;
    const range = ranges.get(key);
    if (!range || view.strides.length !== view.shape.length || (view.offset + spanOf(view)) * width > range.length) {
      throw damaged(path, `the values of "${name}" are not all in it`);
    }
    entries.set(name, { view, start: range.start + view.offset * width });
  }
  return {
    names: [...entries.keys()],
    shapeOf: (name) => [...entryOf(entries, name, path).view.shape],
    read(name) {
      const { view, start } = entryOf(entries, name, path);
      if (elementCount(view.shape) > Math.max(spanOf(view), MAX_REPEATED_ELEMENTS)) {
        throw overLimit(path, `"${name}" repeat its values to more than ${MAX_REPEATED_ELEMENTS.toLocaleString('en')}`);
      }
      const span = readFloats(file, { name, dtype: view.storage.dtype, start, count: spanOf(view) });
      return { shape: [...view.shape], values: gather(span, view) };
    },
    close: () => file.close(),
  };
}

/** Opens a state dict that torch.save wrote. Nothing in the file is executed. */
export function openTorchCheckpoint(path: string): Checkpoint {
  return parseBinaryFile(path, parseTorch);
}
