import { join } from 'node:path';
import { noDropout, startEngine, type Tensor, tf } from '@medalist/engine';
import { createLayout, openSafetensors, readEncoderConfig, WeightStore } from '@medalist/models';
import { classifySettings } from '@medalist/tasks';
import { expect, onTestFinished, test } from 'vitest';
import { dualNetwork } from './dual.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');

test.each(['mixed', 'prompt'] as const)(
  'both heads match PyTorch, and the %s head predicts when chosen',
  async (predictWith) => {
    await startEngine({ precision: 'fp32' });
    const reference = openSafetensors(join(FIXTURES, 'dual.safetensors'));
    onTestFinished(() => reference.close());
    const tensor = (name: string) => tf.tensor(reference.read(name).values, reference.shapeOf(name));
    const config = {
      ...readEncoderConfig(join(FIXTURES, '../../../packages/workflow/fixtures/encoder')),
      hiddenWidth: 16,
      headCount: 2,
    };
    const store = new WeightStore(({ name }) => reference.read(name).values);
    const head = dualNetwork({ promptLossWeight: 0.25, mixedLossWeight: 0.75, predictWith }).createHead(
      { store, name: 'head' },
      { ...classifySettings.parse({}), config, labelCount: 2, featureCount: 3, groupCount: 0 },
    );

    const shape = { tokenCount: 24, groups: [{ rowCount: 3, length: 12 }] };
    const layout = createLayout([...reference.read('lengths').values], shape, config.headCount);
    const answers = tf.concat([tensor('answers'), tf.fill([6, 16], 50)]);
    const { logits, trained } = head({
      encoded: [
        { states: tensor('prompts'), layout },
        { states: answers, layout },
      ],
      features: tf.split(tensor('features'), 3, 1),
      masks: noDropout,
    });

    const values = (of: Tensor) => [...of.dataSync()];
    const expected = (name: string) =>
      values(tensor(`${name}Logits`)).map((value): unknown => expect.closeTo(value, 4));
    expect(values(logits)).toEqual(expected(predictWith));
    expect(trained.map((part) => [values(part.logits), part.weight])).toEqual([
      [expected('prompt'), 0.25],
      [expected('mixed'), 0.75],
    ]);
  },
);
