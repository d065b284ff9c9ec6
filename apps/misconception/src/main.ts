import { resolve } from 'node:path';
import { main } from '@medalist/workflow';
import { misconception } from './app.ts';

await main(misconception, resolve(import.meta.dirname, '../../..'));
