import { at } from '@medalist/core';
import { binding, type NativeTensor } from './binding.ts';
import { type Attrs, decodeOpDef, type OpDef } from './protos.ts';

/** One use of an op, with every attribute filled in. */
export interface OpCall {
  op: string;
  attrs: Attrs;
  inputs: readonly NativeTensor[];
  /** `port` is how a function body names the output, such as `product:0`. */
  outputs: { port: string; dtype: number }[];
}

const definitions = new Map<string, OpDef>();

function definitionOf(op: string): OpDef {
  const definition = definitions.get(op) ?? decodeOpDef(binding().getOpDef(op));
  definitions.set(op, definition);
  return definition;
}

/**
 * Completes a call from the op's definition. Types come from the real inputs and unknown attributes are dropped,
 * because tfjs passes some that are wrong: eager execution forgives that, and a graph does not.
 */
export function resolveCall(op: string, inputs: readonly NativeTensor[], given: Attrs): OpCall {
  const definition = definitionOf(op);
  const attrs: Attrs = {};
  for (const { name, defaultValue } of definition.attrs ?? []) {
    const value = given[name] ?? defaultValue;
    if (value) attrs[name] = value;
  }

  const listLength = inputs.length - definition.inputs.length + 1;
  let position = 0;
  for (const { numberAttr, typeAttr, typeListAttr } of definition.inputs) {
    if (typeListAttr) attrs[typeListAttr] = { list: { type: inputs.map(({ dtype }) => dtype) } };
    if (numberAttr) attrs[numberAttr] = { i: listLength };
    if (typeAttr) attrs[typeAttr] = { type: at(inputs, position).dtype };
    position += numberAttr ? listLength : 1;
  }

  const outputs = definition.outputs.flatMap(({ name, type, typeAttr, numberAttr, typeListAttr }) => {
    const listed = typeListAttr && attrs[typeListAttr]?.list?.type;
    if (listed) return listed.map((dtype, index) => ({ port: `${name}:${index}`, dtype }));
    const dtype = typeAttr ? attrs[typeAttr]?.type : type;
    const length = numberAttr ? attrs[numberAttr]?.i : 1;
    if (dtype === undefined || length === undefined) throw new Error(`${op} lacks the attributes of output ${name}.`);
    return Array.from({ length }, (_, index) => ({ port: `${name}:${index}`, dtype }));
  });
  return { op, attrs, inputs, outputs };
}
