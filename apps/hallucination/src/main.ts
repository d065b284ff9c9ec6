import { resolve } from 'node:path';
import { main } from '@medalist/workflow';
import { hallucination } from './app.ts';

await main(hallucination, resolve(import.meta.dirname, '../../..'));
