import { resolve } from 'node:path';
import { main } from '@medalist/workflow';
import { pii } from './app.ts';

await main(pii, resolve(import.meta.dirname, '../../..'));
