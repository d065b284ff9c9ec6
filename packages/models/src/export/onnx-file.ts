// A graph as a file, and that file at work.
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { writeWhole } from '@medalist/core';
import type { onnx as Proto } from 'onnx-proto';
import type * as Runtime from 'onnxruntime-node';
import { elementCount } from '../checkpoint/tensors.ts';
import { type Attributes, ELEMENT_TYPES, type Initializer, type OnnxGraph, type Port } from './onnx-graph.ts';

// Both are CommonJS, whose exports `import` shapes differently under each loader. Only an export loads them.
const load = (name: string): unknown => createRequire(import.meta.url)(name);

/** What ONNX Runtime 1.14, which @xenova/transformers 2.17 brings, and every later one can run. */
const OPSET = 14;
const IR_VERSION = 7;
/** A protobuf message ends at 2 GiB, and the nodes need some of that. */
const MAX_INLINE_BYTES = 2 ** 31 - 2 ** 25;
/** A runtime infers shapes from the small constants, so they stay in the graph's file. */
const MIN_EXTERNAL_BYTES = 1024;

const byteCountOf = ({ type, shape }: Initializer) => elementCount(shape) * (type === 'int64' ? 8 : 4);

function bytesOf(initializer: Initializer): Uint8Array {
  const { buffer, byteOffset, byteLength } = initializer.read();
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function* eachBytes(initializers: readonly Initializer[]): Generator<Uint8Array> {
  for (const initializer of initializers) yield bytesOf(initializer);
}

function portProto({ name, type, shape }: Port): Proto.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim } } } };
}

function attributeProtos(attributes: Attributes, onnx: typeof Proto): Proto.IAttributeProto[] {
  const { INT, INTS, STRING } = onnx.AttributeProto.AttributeType;
  return Object.entries(attributes).map(([name, value]) => {
    if (typeof value === 'string') return { name, type: STRING, s: Buffer.from(value) };
    return typeof value === 'number' ? { name, type: INT, i: value } : { name, type: INTS, ints: [...value] };
  });
}

/** Weights beyond `maxInlineBytes` go into a second file beside it, whose path is returned. */
export async function writeOnnx(path: string, graph: OnnxGraph, maxInlineBytes = MAX_INLINE_BYTES) {
  const { onnx } = load('onnx-proto') as { onnx: typeof Proto };
  const { nodes, initializers } = graph.needed();
  const fits = initializers.reduce((sum, one) => sum + byteCountOf(one), 0) <= maxInlineBytes;
  const external = fits ? [] : initializers.filter((one) => byteCountOf(one) >= MIN_EXTERNAL_BYTES);
  const dataPath = `${path}_data`;
  if (!fits) await writeWhole(dataPath, eachBytes(external));

  let offset = 0;
  const initializer = initializers.map((one): Proto.ITensorProto => {
    const tensor = { name: one.name, dataType: ELEMENT_TYPES[one.type], dims: [...one.shape] };
    if (!external.includes(one)) return { ...tensor, rawData: bytesOf(one) };
    const place = { location: basename(dataPath), offset, length: byteCountOf(one) };
    offset += place.length;
    const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return { ...tensor, externalData, dataLocation: onnx.TensorProto.DataLocation.EXTERNAL };
  });
  const node = nodes.map(({ type, inputs, outputs, attributes }, index): Proto.INodeProto => ({
    ...{ name: `node_${index}`, opType: type, input: inputs, output: outputs },
    attribute: attributeProtos(attributes, onnx),
  }));
  const ports = { input: graph.inputs.map(portProto), output: graph.outputs.map(portProto) };
  const model = onnx.ModelProto.encode({
    ...{ irVersion: IR_VERSION, opsetImport: [{ domain: '', version: OPSET }], producerName: 'medalist' },
    graph: { name: 'model', node, initializer, ...ports },
  });
  await writeWhole(path, model.finish());
  return fits ? undefined : dataPath;
}

/** A number for each row, or a list for each, by input. Short lists are padded with zeros. */
export type OnnxFeeds = Record<string, readonly number[] | readonly ArrayLike<number>[]>;

/** Runs one batch in ONNX Runtime. Gives each output's values, row by row. */
export async function runOnnx(path: string, ports: readonly Port[], feeds: OnnxFeeds) {
  const { InferenceSession, Tensor } = load('onnxruntime-node') as typeof Runtime;
  const tensors = ports.map(({ name, type, shape }) => {
    const rows = (feeds[name] ?? []).map((row) => (typeof row === 'number' ? [row] : Array.from(row)));
    const width = Math.max(...rows.map(({ length }) => length));
    const values = rows.flatMap((row) => Array.from({ length: width }, (_, column) => row[column] ?? 0));
    const data = type === 'int64' ? BigInt64Array.from(values, BigInt) : Float32Array.from(values);
    return [name, new Tensor(data, [rows.length, width].slice(0, shape.length))] as const;
  });
  const session = await InferenceSession.create(path);
  const results = await session.run(Object.fromEntries(tensors));
  return (name: string, row: number): Float32Array => {
    const { data, dims = [] } = results[name] ?? {};
    if (!(data instanceof Float32Array)) throw new RangeError(`${path} has no output "${name}".`);
    const width = elementCount(dims.slice(1));
    return data.subarray(row * width, (row + 1) * width);
  };
}
