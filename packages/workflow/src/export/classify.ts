import { at } from '@medalist/core';
import { quote } from '@medalist/data';
import { loadClassifier, openStoredClassifier } from '@medalist/tasks';
import { loadTokenizer, readTokenTable } from '@medalist/tokenize';
import type { Classification, ClassifyConfig } from '../classify/description.ts';
import { networkOf } from '../classify/fold-model.ts';
import { readTargets, reported } from '../classify/labels.ts';
import { readCalibrations } from '../classify/summary.ts';
import { inputsOf } from '../classify/tokens.ts';
import { foldFiles } from '../run/layout.ts';
import { type CalibratedTarget, calibrateLayer } from './calibration.ts';
import { addClassifier, classifierTrial, outputName } from './classify-onnx.ts';
import type { Exportable, Exporting, ExportJob } from './hooks.ts';
import { labelFields, notesWhere, takesTypes } from './fields.ts';
import { planWindows } from './windows.ts';

const PROBLEM_TYPES = {
  class: 'single_label_classification',
  'multi-label': 'multi_label_classification',
  regression: 'regression',
};
/** A smaller `doubt` is only there against rounding. */
const NOTABLE_DOUBT = 1e-5;

function targetFields({ name, kind, labelNames }: CalibratedTarget) {
  return { ...labelFields(kind === 'regression' ? [name] : labelNames), problem_type: PROBLEM_TYPES[kind] };
}

/** What no network holds. */
function leftOut<Config extends ClassifyConfig>(description: Classification<Config>, job: ExportJob<Config>) {
  const { tfidfShare } = job.config;
  const calibration = job.isCalibrated ? ', and so is the calibration of their mix' : '';
  return notesWhere(
    [
      tfidfShare,
      `The TF-IDF model, which has a share of ${tfidfShare ?? 0} in the run's predictions, is left out${calibration}.`,
    ],
    [description.combine !== undefined, "The app combines its heads' probabilities in code, which is left out."],
    [description.rules, "The app's rules are left out."],
  );
}

async function openExport<Config extends ClassifyConfig>(
  description: Classification<Config>,
  job: ExportJob<Config>,
): Promise<Exportable> {
  const { run, config, fold, isCalibrated } = job;
  const known = await readTargets(description, run);
  const calibrations = isCalibrated && !config.tfidfShare ? await readCalibrations(run) : [];
  const [tokenizer, table] = [await loadTokenizer(run.tokenizer), await readTokenTable(run.tokenizer)];
  const [path, network] = [foldFiles(run, fold).model, networkOf(description, config)];
  const model = openStoredClassifier(path, network);
  const targets = known.map((target, index): CalibratedTarget => {
    const calibration = calibrations[reported(known).indexOf(target)] ?? undefined;
    const scaling = calibration?.kind === 'regression' ? undefined : calibration;
    return { ...at(model.targets, index), name: target.name, scaling };
  });
  const main = known.indexOf(at(reported(known), 0));
  const target = at(targets, main);
  const inputs = inputsOf(description, config).map((input, _, all) => ({
    ...input,
    prefix: all.length > 1 ? `${input.name}_` : '',
    hasTypes: input.columns.length > 1 && takesTypes(model.config, tokenizer),
  }));
  const { maxTokens, columns } = at(inputs, 0);
  const isOneText = inputs.length === 1 && columns.length === 1;
  const windows = isOneText ? planWindows(tokenizer, { maxTokens, maxWindows: config.maxWindows }) : undefined;
  const truncation = `A row beyond ${maxTokens} tokens is truncated, where the run averages the logits of its windows.`;
  const doubt = target.scaling?.doubt ?? 0;

  return {
    model,
    inputs: inputs.map(({ name, maxTokens, hasTypes }) => ({ name, tokenizer: { maxTokens, hasTypes } })),
    toStandard: (head) => ({
      head: { ...head, output: calibrateLayer(head.output, target) },
      fields: targetFields(target),
      notes: [
        ...leftOut(description, job),
        ...notesWhere(
          [config.maxWindows > 1, truncation],
          [
            doubt > NOTABLE_DOUBT,
            `This run's calibration spreads ${doubt.toPrecision(2)} of the probability evenly, which no linear layer can. ` +
              'Probabilities differ by up to that, and decisions do not. Its train command calibrates it anew.',
          ],
        ),
      ],
    }),
    toOnnx(graph) {
      const plan = { model, targets, main, inputs, windows };
      addClassifier(graph, plan);
      const outputs = Object.fromEntries(targets.map((own) => [outputName(own), own.labelNames]));
      const given = { features: Object.keys(description.features ?? {}), groups: model.groupNames };
      const ports = graph.inputs.map(({ name }) => name).join(', ');
      const hasOwnInputs = inputs.length > 1 || model.scaling.length + model.groupNames.length > 0;
      return {
        fields: { ...targetFields(target), medalist: { outputs, ...given } },
        maxTokens: windows?.longest,
        notes: [
          ...leftOut(description, job),
          ...notesWhere(
            [config.maxWindows > 1 && !windows, truncation],
            [!isOneText || hasOwnInputs, `pipeline() passes only one text, so call the model itself, with ${ports}.`],
            [targets.length > 1, `pipeline() answers for ${quote(target.name)}. Each target has an output of its own.`],
            [target.scale, 'pipeline() applies a softmax, so call the model itself: its logit is the value.'],
          ),
        ],
        async trial() {
          const engine = loadClassifier(path, network);
          return classifierTrial(plan, { tokenizer, table, engine }).finally(() => engine.dispose());
        },
      };
    },
  };
}

export function classifyExporting<Config extends ClassifyConfig>(
  description: Classification<Config>,
): Exporting<Config> {
  return { openExport: (job) => openExport(description, job) };
}
