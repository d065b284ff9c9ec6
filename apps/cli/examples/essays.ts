// A whole competition in one file: essays graded 1 to 6, scored by quadratic weighted kappa.
import { at } from '@medalist/core';
import { tf } from '@medalist/engine';
import { crossEntropy } from '@medalist/losses';
import { topLabels } from '@medalist/metrics';
import { type ClassifyNetwork, createClassifier, pool, type RowLoss } from '@medalist/tasks';
import { classifyConfig, type ClassifyMetric, classifyTask, main, topLabelsFormat } from '@medalist/workflow';

const GRADES = ['1', '2', '3', '4', '5', '6'];

/** Cross-entropy, plus the expected squared distance from the true grade: a near miss costs less. */
const ordinalLoss: RowLoss = (logits, grades) => {
  const distances = tf.sub(tf.range(0, GRADES.length), tf.expandDims(tf.cast(grades, 'float32'), 1));
  const expected = tf.sum(tf.mul(tf.softmax(logits), tf.square(distances)), 1);
  return tf.add(crossEntropy(logits, grades), tf.mul(expected, 0.25));
};

/** The mean of the tokens and the essay's length go straight into one linear layer. */
const meanHead: ClassifyNetwork = {
  reads: () => ['tokens'],
  createHead(scope, options) {
    const classify = createClassifier(scope, options);
    return ({ encoded, features, masks }) => {
      const logits = classify(pool(at(encoded, 0), 'mean'), features, masks);
      return { logits, trained: [{ logits, weight: 1 }] };
    };
  },
};

/** One minus the ratio of the squared error to that of the same answers in random order. */
const kappa: ClassifyMetric = {
  name: 'quadratic_kappa',
  score(truth, outputs) {
    const [grades, flat] = [Array.from(truth), Float32Array.from(outputs)];
    const answers = grades.map((_, row) => at(topLabels(flat.subarray(6 * row, 6 * row + 6), 1), 0));
    const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
    const error = mean(grades.map((grade, row) => (grade - at(answers, row)) ** 2));
    const errorOf = GRADES.map((_, grade) => mean(answers.map((answer) => (grade - answer) ** 2)));
    const chance = mean(grades.map((grade) => at(errorOf, grade)));
    return chance === 0 ? null : 1 - error / chance;
  },
};

await main(
  {
    name: 'essays',
    summary: "Grade students' essays.",
    files: { train: 'train.csv', test: 'test.csv' },
    settings: classifyConfig,
    presets: {
      quick: { model: 'sentence-transformers/all-MiniLM-L6-v2', folds: 1, learningRate: 1e-4, headLearningRate: 1e-3 },
      competition: { model: 'FacebookAI/roberta-base', maxTokens: 512, maxWindows: 4, learningRate: 2e-5 },
    },
    task: classifyTask({
      idColumn: 'essay_id',
      columns: ['full_text'],
      texts: { essay: (cell) => cell('full_text') },
      features: { length: (cell) => Math.log1p(cell('full_text').length) },
      targets: [{ name: 'score', labelNames: GRADES, loss: ordinalLoss, metric: kappa }],
      inputs: ({ maxTokens }) => [{ name: 'essay', texts: ['essay'], limit: { key: 'maxTokens', maxTokens } }],
      network: () => meanHead,
      submission: topLabelsFormat('essay_id', 'score'),
    }),
  },
  process.cwd(),
);
