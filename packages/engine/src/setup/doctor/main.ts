// `pnpm run doctor`
import { examine } from './examine.ts';
import { formatFinding, indented } from './finding.ts';

const print = (line: string): void => void process.stdout.write(`${line}\n`);

let canTrain = true;
for await (const finding of examine((line) => print(indented(line)))) {
  print(formatFinding(finding));
  if (finding.status === 'FAIL') canTrain = false;
}
print(canTrain ? '\nReady to train.' : '\nTraining cannot run until each FAIL above is put right.');
process.exitCode = canTrain ? 0 : 1;
