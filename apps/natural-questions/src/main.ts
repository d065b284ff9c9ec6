import { resolve } from 'node:path';
import { main } from '@medalist/workflow';
import { naturalQuestions } from './app.ts';

await main(naturalQuestions, resolve(import.meta.dirname, '../../..'));
