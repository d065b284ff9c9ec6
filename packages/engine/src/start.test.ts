import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** Starts the engine in a new process with no GPU in sight, and runs a compiled op. */
function start(device: string) {
  const script = `
    const { record, startEngine, tf } = await import(${JSON.stringify(new URL('index.ts', import.meta.url))});
    await startEngine({ device: '${device}', xla: 'whole' });
    process.stdout.write(String(record((x) => tf.matMul(x, x))(tf.tensor([[3]])).dataSync()));`;
  const args = ['--import=tsx', '--conditions=medalist-source', '--input-type=module', '--eval', script];
  const env = { ...process.env, CUDA_VISIBLE_DEVICES: '-1', TF_CPP_MIN_LOG_LEVEL: undefined };
  return spawnSync(process.execPath, args, { env, encoding: 'utf8' });
}

test('TensorFlow prints nothing of its own', () => {
  expect(start('cpu')).toMatchObject({ status: 0, stdout: '9', stderr: '' });
});

test('asking for a GPU that cannot be used is an error with its cause', () => {
  const { status, stdout, stderr } = start('gpu');
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/A GPU was asked for, but none can be used\. .*(NVIDIA|CUDA)/);
});
