// The two kinds of folder. Each returns what it has to say of itself.
import { basename, join } from 'node:path';
import { at } from '@medalist/core';
import { configFields, OnnxGraph, toBareModel, toStandardModel, writeOnnx, writeStandardModel } from '@medalist/models';
import { writeTokenizer } from '@medalist/tokenize';
import { writeJson } from '../json.ts';
import { notesWhere } from './fields.ts';
import type { Exportable } from './hooks.ts';
import { checkOnnx } from './trial.ts';

export interface Written {
  /** What the folder holds. */
  summary: string;
  notes: string[];
}

export interface Destination {
  folder: string;
  /** The folder of the run's tokenizer. */
  tokenizer: string;
}

/** `why` ends the sentence that says so. */
async function writeEncoders({ model, inputs }: Exportable, { folder, tokenizer }: Destination, why = '') {
  for (const [index, input] of inputs.entries()) {
    const own = inputs.length > 1 ? join(folder, input.name) : folder;
    await writeStandardModel(own, toBareModel(at(model.encoders, index)), {});
    await writeTokenizer(own, tokenizer, input.tokenizer);
  }
  const held =
    inputs.length > 1 ? `encoders alone, in ${inputs.map(({ name }) => `${name}/`).join(' and ')}` : 'encoder alone';
  return { summary: `It holds the ${held}, for AutoModel, and cannot predict${why}.`, notes: [] };
}

async function writeStandard(exportable: Exportable, destination: Destination): Promise<Written> {
  const { model, inputs } = exportable;
  if (typeof model.head === 'string') {
    const why = `: Transformers' classes cannot express ${model.head}. --format onnx carries the whole model`;
    return writeEncoders(exportable, destination, why);
  }
  const { head, fields, notes } = exportable.toStandard(model.head);
  const standard = toStandardModel(at(model.encoders, 0), head);
  await writeStandardModel(destination.folder, standard, fields);
  await writeTokenizer(destination.folder, destination.tokenizer, at(inputs, 0).tokenizer);
  const rewritten =
    `The standard class ${head.takesMean ? 'computes the mean over tokens' : 'skips its pooler'} by weights of extreme ` +
    'size, so run it in float32, and do not train it further. For that, export with --encoder-alone.';
  return {
    summary: `AutoModelFor${head.kind} loads it.`,
    notes: [...notes, ...notesWhere([standard.isInferenceOnly, rewritten])],
  };
}

export async function writeHuggingFace(exportable: Exportable, destination: Destination, isEncoderAlone: boolean) {
  const { summary, notes } = await (isEncoderAlone ? writeEncoders : writeStandard)(exportable, destination);
  const isNezha = exportable.model.config.family === 'nezha';
  return {
    summary,
    notes: [...notes, ...notesWhere([isNezha, 'Transformers 5 has no NEZHA. Load it with Transformers 4.'])],
  };
}

/** @xenova/transformers 2.17 refuses these model types, and reads nothing of the architecture. */
const UNKNOWN_FAMILIES = ['nezha', 'modernbert'];

export async function writeOnnxFolder(exportable: Exportable, { folder, tokenizer }: Destination): Promise<Written> {
  const { config } = exportable.model;
  const graph = new OnnxGraph();
  const { fields, notes, maxTokens, trial } = exportable.toOnnx(graph);
  const path = join(folder, 'onnx', 'model.onnx');
  const dataPath = await writeOnnx(path, graph);
  const checked = await checkOnnx(path, graph, await trial());

  const limits = exportable.inputs.map((input) => maxTokens ?? input.tokenizer.maxTokens);
  const hasTypes = exportable.inputs.some((input) => input.tokenizer.hasTypes);
  const options = { ...at(exportable.inputs, 0).tokenizer, maxTokens: Math.max(...limits), hasTypes };
  await writeTokenizer(folder, tokenizer, { ...options, isForJavaScript: true });
  const knownType = UNKNOWN_FAMILIES.includes(config.family) && { model_type: 'bert' };
  await writeJson(join(folder, 'config.json'), { ...configFields(config), ...knownType, ...fields });

  const eachLimit = exportable.inputs.map(({ name }, index) => `${name} at ${at(limits, index)}`).join(' and ');
  const tooLarge =
    `Its weights pass the 2 GB that one ONNX file holds, and lie in ${basename(dataPath ?? '')}. ` +
    'pipeline() cannot load that: give ONNX Runtime the path of model.onnx.';
  return {
    summary: checked,
    notes: [...notes, ...notesWhere([limits.length > 1, `Truncate ${eachLimit} tokens.`], [dataPath, tooLarge])],
  };
}
