// `pnpm run doctor`
import { runDoctor } from './report.ts';

const canTrain = await runDoctor((line) => void process.stdout.write(`${line}\n`));
process.exitCode = canTrain ? 0 : 1;
