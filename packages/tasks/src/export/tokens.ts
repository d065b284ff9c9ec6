// The models that give something for every token.
import { at } from '@medalist/core';
import { computeValues, noDropout, type Tensor, tf, withExecution } from '@medalist/engine';
import {
  createLayout,
  type EncoderConfig,
  type EncoderInput,
  type OnnxGraph,
  paddedInput,
  type TokenIds,
  tokenTensors,
  type TokenValues,
  translate,
  type Weight,
} from '@medalist/models';
import { readSpanDescription } from '../span/model-file.ts';
import { SPAN_PARTS, SpanModel } from '../span/model.ts';
import { toProbabilities } from '../tag/loss.ts';
import { readTagDescription } from '../tag/model-file.ts';
import { ENCODER, TagModel } from '../tag/model.ts';
import { openStored, type StoredModel } from './stored.ts';

interface Traced {
  config: EncoderConfig;
  weights: readonly Weight[];
  /** Each [tokens, width] or [rows, width]. */
  outputs: (input: EncoderInput) => Tensor[];
}

/** Those for tokens become [rows, length, width]. */
function traceOutputs(graph: OnnxGraph, tokens: TokenValues, { config, weights, outputs }: Traced): string[] {
  return translate(graph, weights, (to) => {
    const rows = to.axis(graph.size(tokens.ids, 0));
    const input = paddedInput(to, tokens, { config, rows });
    return outputs(input).map((x) => to.value(x.shape[0] === rows ? x : tf.reshape(x, [rows, input.length, -1])));
  });
}

export function openStoredTagger(path: string) {
  const stored = openStored(path, readTagDescription);
  const { encoder: config, settings, classes, frame, window } = stored.description;
  const output = stored.classifier('classifier');
  const head: StoredModel['head'] = stored.recurrentLayers ?? { kind: 'TokenClassification', output };

  /** Adds the model to `graph`, and gives each piece's probabilities. */
  function trace(graph: OnnxGraph, tokens: TokenValues): string {
    const { weights, logits } = stored.load((valuesOf) => new TagModel({ config, settings, classes, valuesOf }));
    const outputs = (input: EncoderInput) => [toProbabilities(logits(input, noDropout), classes)];
    return at(traceOutputs(graph, tokens, { config, weights, outputs }), 0);
  }
  return { config, encoders: [stored.encoder(ENCODER)], head, close: stored.close, frame, window, trace };
}

export function openStoredSpanModel(path: string) {
  const stored = openStored(path, readSpanDescription);
  const { encoder: config, settings, sizes } = stored.description;
  const output = stored.classifier(SPAN_PARTS.span);
  const head: StoredModel['head'] = stored.recurrentLayers ?? { kind: 'QuestionAnswering', output };

  /** Adds the model to `graph`, and gives its logits. `inEngine` computes the same for a batch. */
  function trace(graph: OnnxGraph, tokens: TokenValues) {
    const { weights, logits } = stored.load((valuesOf) => new SpanModel({ config, settings, sizes, valuesOf }));
    function outputs(input: EncoderInput): Tensor[] {
      const { span, type } = logits(input, noDropout);
      return [span, type];
    }
    const values = traceOutputs(graph, tokens, { config, weights, outputs });
    const inEngine = (sequence: TokenIds) => outputsFor(sequence, { config, outputs });
    return { span: at(values, 0), type: at(values, 1), inEngine };
  }
  return { config, encoders: [stored.encoder(SPAN_PARTS.encoder)], head, close: stored.close, sizes, trace };
}

/** One sequence's outputs, op by op. Those for tokens end with a token of padding. */
function outputsFor(sequence: TokenIds, { config, outputs }: Omit<Traced, 'weights'>): Float32Array[] {
  const { length } = sequence.ids;
  const shape = { tokenCount: length + 1, groups: [{ rowCount: 1, length }] };
  const tensors = tf.tidy(() => {
    const layout = createLayout([length], shape, config.headCount);
    const tokens = tokenTensors([sequence], shape.tokenCount, config);
    return withExecution({ replay: false }, () => outputs({ layout, tokens }));
  });
  return tensors.map((tensor) => computeValues(() => tensor));
}
