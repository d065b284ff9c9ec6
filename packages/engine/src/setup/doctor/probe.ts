// Run by the doctor in a process of its own, because a library that does not suit the machine kills its process.
import { messageOf } from '@medalist/core';
import { startEngine } from '../../start.ts';
import { tf } from '../../tfjs.ts';

try {
  const { device, precision, threads, xla } = await startEngine({ device: 'auto' });
  const [product] = await tf.matMul([[1, 2]], [[3], [4]]).data();
  if (product !== 11) throw new Error(`A matrix product gave ${String(product)} instead of 11.`);
  process.stdout.write(`multiplied two matrices on the ${device} (${precision}, ${threads} threads, XLA ${xla})`);
} catch (error) {
  process.stderr.write(messageOf(error));
  process.exitCode = 1;
}
