// For tests: an exported folder as its users run it, in @xenova/transformers with no network.
import { AutoModel, AutoTokenizer, env, pipeline } from '@xenova/transformers';
import { z } from 'zod';

env.allowRemoteModels = false;
env.localModelPath = '/';

const OPTIONS = { quantized: false };

const scored = z.object({ score: z.number() });
const RESULTS = {
  'text-classification': z.array(z.array(scored.extend({ label: z.string() }))),
  'token-classification': z.array(z.array(scored.extend({ entity: z.string(), index: z.int(), word: z.string() }))),
  'question-answering': scored.extend({ answer: z.string() }),
};

export async function runPipeline<Task extends keyof typeof RESULTS>(task: Task, folder: string, args: unknown[]) {
  const run = (await pipeline(task, folder, OPTIONS)) as (...given: unknown[]) => Promise<unknown>;
  return RESULTS[task].parse(await run(...args)) as z.infer<(typeof RESULTS)[Task]>;
}

/** Every output of the model for a batch, as nested lists. */
export async function runModel(folder: string, texts: string[], pairs?: string[]): Promise<Record<string, unknown[]>> {
  const [tokenizer, model] = [
    await AutoTokenizer.from_pretrained(folder),
    await AutoModel.from_pretrained(folder, OPTIONS),
  ];
  const inputs: unknown = tokenizer(texts, { text_pair: pairs ?? null, padding: true, truncation: true });
  const outputs = (await model(inputs)) as Record<string, { tolist(): unknown[] }>;
  return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.tolist()]));
}

export async function servedTokenizer(folder: string): Promise<(text: string, pair?: string) => number[]> {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  return (text, pair) => tokenizer.encode(text, pair ?? null);
}
