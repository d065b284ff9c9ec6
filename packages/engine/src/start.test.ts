import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** Runs code in a new process that has the engine's exports, and no GPU in sight. */
function run(code: string, more: Record<string, string> = {}) {
  const entry = JSON.stringify(new URL('index.ts', import.meta.url));
  const script = `const { record, recordAcrossDevices, startEngine, tf, Variable } = await import(${entry}); ${code}`;
  const args = ['--import=tsx', '--conditions=medalist-source', '--input-type=module', '--eval', script];
  const env = { ...process.env, CUDA_VISIBLE_DEVICES: '-1', TF_CPP_MIN_LOG_LEVEL: undefined, ...more };
  return spawnSync(process.execPath, args, { env, encoding: 'utf8' });
}

const start = (device: string) =>
  run(`await startEngine({ device: '${device}', xla: 'whole' });
    process.stdout.write(String(record((x) => tf.matMul(x, x))(tf.tensor([[3]])).dataSync()));`);

test('TensorFlow prints nothing of its own', () => {
  expect(start('cpu')).toMatchObject({ status: 0, stdout: '9', stderr: '' });
});

test('asking for a GPU that cannot be used is an error with its cause', () => {
  const { status, stdout, stderr } = start('gpu');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/A GPU was asked for, but none can be used\. .*(NVIDIA|CUDA)/);
});

test('each replica runs on a device of its own, and the first adds them up', () => {
  const logDevicePlacement = '4001';
  const { stdout, stderr } = run(
    `await startEngine({ replicas: 2, xla: 'whole', precision: 'fp32' });
    const weight = Variable.create([1, 1], Float32Array.of(2));
    const products = recordAcrossDevices((x) => tf.matMul(x, weight.value()));
    console.log('sum', products([tf.tensor([[3]]), tf.tensor([[4]])]).dataSync()[0]);`,
    { TFJS_CONFIG_PROTO: logDevicePlacement, TF_CPP_MIN_LOG_LEVEL: '0' },
  );
  const devicesOf = (op: string) => [...new Set(stderr.match(new RegExp(`(?<=\\(${op}\\): \\S+)CPU:\\d`, 'g')))].sort();
  expect(stdout).toContain('sum 14');
  expect(devicesOf('PartitionedCall')).toEqual(['CPU:0', 'CPU:1']);
  expect(devicesOf('AddN')).toEqual(['CPU:0']);
});

test('a tensor that no memory holds is an error that names a setting', () => {
  const { status, stderr } = run(`await startEngine({ xla: 'off' });
    record((x) => tf.sum(tf.exp(tf.broadcastTo(x, [2 ** 24, 2 ** 24]))))(tf.scalar(1)).dataSync();`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/MedalistError: The device ran out of memory\. Lower maxBatchTokens/);
});
