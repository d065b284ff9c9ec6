// Batch prediction with transformers.js: the fp32 ONNX copy of the model, on batches of similar lengths.
import { basename, join } from 'node:path';
import { readRows } from '@medalist/data';
import { cacheFolder } from '@medalist/engine';
import { AutoModel, AutoTokenizer, env, type Tensor } from '@xenova/transformers';
import { serve } from './job.ts';

await serve(async ({ csv, isPair, modelName, maxTokens, batchRows }) => {
  env.cacheDir = join(cacheFolder(), 'bench', 'onnx');
  env.allowLocalModels = false;
  const name = `Xenova/${basename(modelName)}`;
  const tokenizer = await AutoTokenizer.from_pretrained(name);
  const model = await AutoModel.from_pretrained(name, { quantized: false });

  const rows = [];
  for await (const { values } of readRows(csv, { first: { kind: 'text' }, second: { kind: 'text', nullable: true } })) {
    const second = isPair ? values.second : null;
    rows.push({ ...values, length: Math.min(tokenizer.encode(values.first, second).length, maxTokens) });
  }
  rows.sort((a, b) => a.length - b.length);
  const batches = [];
  for (let start = 0; start < rows.length; start += batchRows) {
    const some = rows.slice(start, start + batchRows);
    const options = {
      text_pair: isPair ? some.map(({ second }) => second ?? '') : null,
      padding: true,
      truncation: true,
      max_length: some.at(-1)?.length,
    };
    batches.push(
      tokenizer(
        some.map(({ first }) => first),
        options,
      ) as Record<string, Tensor>,
    );
  }

  const start = performance.now();
  for (const batch of batches) await model(batch);
  const seconds = (performance.now() - start) / 1000;
  return { work: rows.reduce((sum, { length }) => sum + length, 0), seconds, how: 'fp32' };
});
