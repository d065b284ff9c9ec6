// The notes app as a program. While the file that MEDALIST_SLOW names exists, a fold takes a second for each step, so
// that a test can stop it on the way.
import { existsSync } from 'node:fs';
import { main } from '../src/index.ts';
import { notesApp } from './tagging.ts';

function linger(): void {
  if (existsSync(process.env.MEDALIST_SLOW ?? '')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
}

const task: typeof notesApp.task = {
  ...notesApp.task,
  async openTrainer(job) {
    const trainer = await notesApp.task.openTrainer(job);
    return {
      ...trainer,
      fit: (fold) =>
        trainer.fit({
          ...fold,
          onEvent(event) {
            fold.onEvent(event);
            linger();
          },
        }),
    };
  },
};

await main({ ...notesApp, task }, '.');
