// One stage in a process of its own: node scale-process.js KIND STAGE ROWS RESULT_FILE
import { dirname } from 'node:path';
import { writeWhole } from '@medalist/core';
import { z } from 'zod';
import { STAGES, trainForPredict } from './scale-stages.ts';

const [kind, name, rowCount, resultFile] = z
  .tuple([z.enum(['classify', 'tag']), z.string(), z.coerce.number(), z.string()])
  .parse(process.argv.slice(2));

// Moved only now, because a loader such as tsx is found from the folder in which a process starts.
process.chdir(dirname(resultFile));
const work = await (STAGES[kind][name] ?? trainForPredict(kind)).ready(rowCount);
const before = process.cpuUsage();
await work();
const { user, system } = process.cpuUsage(before);
const usage = { seconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS / 1024 };
await writeWhole(resultFile, JSON.stringify(usage));
