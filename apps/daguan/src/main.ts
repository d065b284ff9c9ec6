import { resolve } from 'node:path';
import { main } from '@medalist/workflow';
import { daguan } from './app.ts';

await main(daguan, resolve(import.meta.dirname, '../../..'));
