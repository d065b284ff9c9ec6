import protobuf from 'protobufjs';

/** TensorFlow's `DataType` numbers. */
export const DataType = { float32: 1, int32: 3, bool: 10, bfloat16: 14, resource: 20, variant: 21 } as const;

export interface ShapeProto {
  dim: { size: number }[];
}

export interface AttrValue {
  list?: { i?: number[]; f?: number[]; b?: boolean[]; type?: number[]; shape?: ShapeProto[] };
  s?: Uint8Array;
  i?: number;
  f?: number;
  b?: boolean;
  type?: number;
  shape?: ShapeProto;
  tensor?: { dtype: number; shape: ShapeProto; content: Uint8Array };
  func?: { name: string };
}

export type Attrs = Record<string, AttrValue>;

export interface ArgDef {
  name: string;
  type?: number;
  typeAttr?: string;
  numberAttr?: string;
  typeListAttr?: string;
}

export interface OpDef {
  name: string;
  inputs: ArgDef[];
  outputs: ArgDef[];
  attrs?: { name: string; defaultValue?: AttrValue }[];
  isStateful?: boolean;
  controlOutputs?: string[];
}

export interface NodeDef {
  name: string;
  op: string;
  inputs: string[];
  /** Without one, TensorFlow chooses. */
  device?: string | undefined;
  attrs: Attrs;
}

export interface FunctionDef {
  signature: OpDef;
  nodes: NodeDef[];
  returns: Record<string, string>;
  attrs: Attrs;
  controlReturns: Record<string, string>;
  argAttrs: Record<number, { attrs: Attrs }>;
}

// The parts of tensorflow/core/framework/*.proto in use. Only the field numbers have to match.
const SCHEMA = `
  syntax = "proto3";
  message Dim { int64 size = 1; }
  message Shape { repeated Dim dim = 2; bool unknownRank = 3; }
  message Tensor { int32 dtype = 1; Shape shape = 2; bytes content = 4; }
  message Func { string name = 1; }
  message List {
    repeated bytes s = 2; repeated int64 i = 3; repeated float f = 4; repeated bool b = 5;
    repeated int32 type = 6; repeated Shape shape = 7;
  }
  message AttrValue {
    oneof value {
      List list = 1; bytes s = 2; int64 i = 3; float f = 4; bool b = 5;
      int32 type = 6; Shape shape = 7; Tensor tensor = 8; Func func = 10;
    }
  }
  message ArgDef { string name = 1; int32 type = 3; string typeAttr = 4; string numberAttr = 5; string typeListAttr = 6; }
  message AttrDef { string name = 1; AttrValue defaultValue = 3; }
  message OpDef {
    string name = 1; repeated ArgDef inputs = 2; repeated ArgDef outputs = 3; repeated AttrDef attrs = 4;
    bool isStateful = 17; repeated string controlOutputs = 20;
  }
  message NodeDef {
    string name = 1; string op = 2; repeated string inputs = 3; string device = 4;
    map<string, AttrValue> attrs = 5;
  }
  message ArgAttrs { map<string, AttrValue> attrs = 1; }
  message FunctionDef {
    OpDef signature = 1; repeated NodeDef nodes = 3; map<string, string> returns = 4; map<string, AttrValue> attrs = 5;
    map<string, string> controlReturns = 6; map<uint32, ArgAttrs> argAttrs = 7;
  }
  message Config { map<string, int32> deviceCounts = 1; }`;

let root: protobuf.Root | undefined;

function messageType(name: string): protobuf.Type {
  root ??= protobuf.parse(SCHEMA).root;
  return root.lookupType(name);
}

export function encodeAttr(value: AttrValue): Uint8Array {
  return messageType('AttrValue').encode(value).finish();
}

export function encodeFunction(definition: FunctionDef): Uint8Array {
  return messageType('FunctionDef').encode(definition).finish();
}

export function encodeConfig(config: { deviceCounts: Record<string, number> }): Uint8Array {
  return messageType('Config').encode(config).finish();
}

export function decodeOpDef(bytes: Uint8Array): OpDef {
  const type = messageType('OpDef');
  return type.toObject(type.decode(bytes), { arrays: true, longs: Number }) as OpDef;
}

export function shapeProto(shape: readonly number[]): ShapeProto {
  return { dim: shape.map((size) => ({ size })) };
}
