import { type Choices, helpTable, parseChoices } from '@medalist/workflow';
import type { z } from 'zod';
import type { Settings } from '../settings.ts';

/** The settings so far, and the reasons for those that the user left open. */
export class Chooser<Chosen> {
  private readonly reasons: [assignment: string, reason: string][] = [];
  private readonly schema: z.ZodType<Chosen>;
  private readonly choices: Choices;
  private readonly defaults: Record<string, unknown>;

  constructor(schema: z.ZodType<Chosen>, choices: Choices, fixedDefaults: Readonly<Record<string, unknown>>) {
    this.schema = schema;
    this.choices = choices;
    this.defaults = { ...fixedDefaults };
  }

  get settings(): Chosen {
    return parseChoices(this.schema, this.choices, this.defaults);
  }

  isOpen(key: keyof Chosen & string): boolean {
    return !this.choices.has(key);
  }

  offer(key: keyof Chosen & string, value: string | number, reason: string): void {
    if (!this.isOpen(key)) return;
    this.defaults[key] = value;
    this.reasons.push([`${key}=${String(value)}`, reason]);
  }

  /** Null where the user left nothing open. */
  describe(): string | null {
    if (this.reasons.length === 0) return null;
    return ['Chosen from the data; change any with --set KEY=VALUE:', ...helpTable(this.reasons)].join('\n');
  }
}

type SharedKey =
  | ('model' | 'folds' | 'foldColumn' | 'validShare' | 'maxTokens')
  | ('batchRows' | 'epochs' | 'learningRate' | 'headLearningRate');

/** Chooses the settings that every task has. */
export type SharedChooser = Pick<Chooser<Pick<Settings, SharedKey>>, 'settings' | 'isOpen' | 'offer'>;
