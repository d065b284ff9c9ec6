// An encoder under the heads of Transformers' `BertForPreTraining`. Logits are computed only at the masked positions.
import { biasedActivation, type DropoutSource, noDropout, project, type Tensor, tf } from '@medalist/engine';
import {
  addWeight,
  createEncoder,
  createLinear,
  createNorm,
  encode,
  type EncoderConfig,
  type EncoderInput,
  linear,
  meanOfTokens,
  norm,
  type WeightStore,
} from '@medalist/models';
import { crossEntropy } from '@medalist/losses';
import type { MaskedLmSettings } from './settings.ts';
import { tokenLoss } from './token-loss.ts';

export interface MaskedLmInput {
  masked: EncoderInput;
  /** int32: the only places at which the last layer runs. Each slot's, and for pairs then each row's first token. */
  positions: Tensor;
  /** int32 [slots]: the ids that stood there; -1 for an empty slot. */
  labels: Tensor;
  /** int32 [sequences], for the second loss: whether a pair is foreign, or a row's own number; -1 for none. */
  rowLabels: Tensor;
  /** For SimCSE: the same rows without masks. */
  unmasked: EncoderInput | undefined;
}

export interface MaskedLmNetwork {
  /** [terms]: the sum over the masked tokens, then that of any second loss over the rows. */
  loss(input: MaskedLmInput, masks: DropoutSource): Tensor;
  /** [2]: the sum of the masked tokens' losses, and how many of them the model gets right. */
  judge(input: MaskedLmInput): Tensor;
}

export const ENCODER_SCOPE = 'encoder';

/** Gao et al. 2021. */
const SIMCSE_TEMPERATURE = 0.05;
const HIDDEN = -1e4;

/** [rows]: each row must find its own second view among all of them, by cosine similarity. */
function simCse([first, second]: readonly [Tensor, Tensor], rowLabels: Tensor): Tensor {
  const unit = (x: Tensor) => tf.mul(x, tf.rsqrt(tf.add(tf.sum(tf.square(x), 1, true), 1e-12)));
  const isEmpty = tf.cast(tf.less(rowLabels, tf.scalar(0, 'int32')), 'float32');
  // Not a matrix product, whose bf16 rounding the temperature would multiply by twenty.
  const cosines = tf.sum(tf.mul(tf.expandDims(unit(first), 1), tf.expandDims(unit(second), 0)), 2);
  return crossEntropy(tf.add(tf.div(cosines, SIMCSE_TEMPERATURE), tf.mul(isEmpty, HIDDEN)), rowLabels);
}

export function createMaskedLmNetwork(
  store: WeightStore,
  config: EncoderConfig,
  { pretrainTask, gradientCheckpointing: recompute }: MaskedLmSettings,
): MaskedLmNetwork {
  const width = config.hiddenWidth;
  const scope = (name: string) => ({ store, name });
  const encoder = createEncoder(scope(ENCODER_SCOPE), config);
  const transform = createLinear(scope('maskedLm.transform'), width, width);
  const transformNorm = createNorm(scope('maskedLm.norm'), width, config.normEpsilon);
  const wordBias = addWeight(scope('maskedLm.bias'), 'bias', [config.vocabSize]);
  const pairHead = pretrainTask === 'nsp' && {
    pooler: createLinear(scope('pooler'), width, width),
    output: createLinear(scope('nextSentence'), width, 2),
  };

  function predict({ masked, positions, labels }: MaskedLmInput, masks: DropoutSource) {
    const states = encode(encoder, masked, { masks, reads: positions, recompute });
    const [atMasks = states, firsts = states] = positions.size > labels.size ? tf.split(states, [labels.size, -1]) : [];
    const transformed = biasedActivation({
      x: project(atMasks, transform.weight.value()),
      bias: transform.bias.value(),
      activation: config.activation,
    });
    const scores = project(norm(transformNorm, transformed), encoder.embeddings.words.value());
    return { firsts, scores, lossSum: tf.sum(tokenLoss({ scores, bias: wordBias.value(), labels })) };
  }

  return {
    loss(input, masks) {
      const { unmasked, rowLabels } = input;
      const { firsts, lossSum } = predict(input, masks);
      const terms = [lossSum];
      if (pairHead) {
        const pooled = tf.tanh(linear(pairHead.pooler, firsts));
        terms.push(tf.sum(crossEntropy(linear(pairHead.output, pooled), rowLabels)));
      }
      if (unmasked) {
        // The mean, because under random weights the first token's state says too little to tell the rows apart.
        const view = (name: string) => {
          const own: DropoutSource = (site, rate) => masks(`${name}.${site}`, rate);
          return meanOfTokens(encode(encoder, unmasked, { masks: own, reads: 'tokens', recompute }), unmasked.layout);
        };
        terms.push(tf.sum(simCse([view('first'), view('second')], rowLabels)));
      }
      return tf.stack(terms);
    },
    judge(input) {
      const { scores, lossSum } = predict(input, noDropout);
      const isRight = tf.equal(tf.argMax(tf.add(scores, wordBias.value()), 1), input.labels);
      return tf.stack([lossSum, tf.sum(tf.cast(isRight, 'float32'))]);
    },
  };
}
