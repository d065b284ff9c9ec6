// Holds turbo.json to the order and the rules that set-up and training depend on.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';

const ROOT = join(import.meta.dirname, '../../../..');
const VARIABLES = ['CUDA_VISIBLE_DEVICES', 'TF_CPP_MIN_LOG_LEVEL', 'HF_HOME', 'LD_LIBRARY_PATH', 'https_proxy'];

const planSchema = z.object({
  globalCacheInputs: z.object({ environmentVariables: z.object({ passthrough: z.array(z.string()) }) }),
  tasks: z.array(
    z.object({
      taskId: z.string(),
      task: z.string(),
      dependencies: z.array(z.string()),
      resolvedTaskDefinition: z.object({ cache: z.boolean() }),
    }),
  ),
});

let plan: z.infer<typeof planSchema>;

beforeAll(() => {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1', ...Object.fromEntries(VARIABLES.map((n) => [n, ''])) };
  const args = ['run', 'submit', 'test', '--filter=hallucination', '--dry=json'];
  const json = execFileSync(join(ROOT, 'node_modules/.bin/turbo'), args, { cwd: ROOT, env, stdio: 'pipe' });
  plan = planSchema.parse(JSON.parse(json.toString()));
});

function tasksBefore(id: string, found = new Set<string>()): Set<string> {
  for (const dependency of plan.tasks.find(({ taskId }) => taskId === id)?.dependencies ?? []) {
    if (!found.has(dependency)) tasksBefore(dependency, found.add(dependency));
  }
  return found;
}

test.each(['prepare-data', 'test'])('%s waits for the engine and for every build', (name) => {
  const builds = plan.tasks.filter(({ task }) => task === 'build').map(({ taskId }) => taskId);
  expect([...tasksBefore(`hallucination#${name}`)]).toEqual(
    expect.arrayContaining(['@medalist/engine#setup-engine', '@medalist/tokenize#build', ...builds]),
  );
});

test('submit follows train, which follows prepare-data', () => {
  expect(tasksBefore('hallucination#submit')).toContain('hallucination#train');
  expect(tasksBefore('hallucination#train')).toContain('hallucination#prepare-data');
});

test('only builds are replayed from the cache', () => {
  const cached = plan.tasks.filter(({ resolvedTaskDefinition }) => resolvedTaskDefinition.cache);
  expect(new Set(cached.map(({ task }) => task))).toEqual(new Set(['build']));
});

test("the user's variables reach the tasks", () => {
  const names = plan.globalCacheInputs.environmentVariables.passthrough.map((entry) => entry.split('=')[0]);
  expect(names).toEqual(expect.arrayContaining(VARIABLES));
});
