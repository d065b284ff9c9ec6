import { examine } from './examine.ts';
import { formatFinding, indented } from './finding.ts';

/** Prints each finding as it is made, then the verdict. Returns whether training can run. */
export async function runDoctor(print: (line: string) => void): Promise<boolean> {
  let canTrain = true;
  for await (const finding of examine((line) => print(indented(line)))) {
    print(formatFinding(finding));
    if (finding.status === 'FAIL') canTrain = false;
  }
  print(canTrain ? '\nReady to train.' : '\nTraining cannot run until each FAIL above is put right.');
  return canTrain;
}
