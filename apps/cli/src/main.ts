#!/usr/bin/env node
import { resolve } from 'node:path';
import { runProcess } from '@medalist/workflow';
import { program } from './commands/program.ts';

await runProcess(program(), resolve(import.meta.dirname, '../../..'));
