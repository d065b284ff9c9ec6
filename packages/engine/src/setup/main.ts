// The `setup-engine` task: fills the cache once, before several processes need it at the same time.
import { MedalistError } from '@medalist/core';
import { ensureBinding } from './binding.ts';

const log = (line: string): void => void process.stdout.write(`${line}\n`);

try {
  const { build } = await ensureBinding({ log });
  log(`TensorFlow's ${build.toUpperCase()} build is ready.`);
} catch (error) {
  if (!(error instanceof MedalistError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
