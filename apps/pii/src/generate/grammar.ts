// The templates' language. `a|b` and separate lines are alternatives, `{a|b|}` nests them, and `<name>` is a rule.
import { at, pick, type Random } from '@medalist/core';

/** A stretch of text. One with a `type` is a personal detail. */
export interface Piece {
  text: string;
  type?: string;
}

/** A template, or a function that gives finished text. */
export type Rule = string | (() => Piece | Piece[]);
export type Rules = Readonly<Record<string, Rule>>;

type Node = Piece | { rule: string } | { options: Node[][] };

/** Stands for a line break in the output, since one in a template separates alternatives. */
const BREAK = /¶/g;

function parse(template: string): Node {
  const open: Node[][][] = [[[]]];
  for (const [token, rule] of template.matchAll(/<(\w+)>|[{|}]|\n\s*|[^<{|}\n]+/g)) {
    const options = at(open, open.length - 1);
    const sequence = at(options, options.length - 1);
    if (token === '{') {
      const inner: Node[][] = [[]];
      sequence.push({ options: inner });
      open.push(inner);
    } else if (token === '}') open.pop();
    else if (token === '|' || token.startsWith('\n')) options.push([]);
    else sequence.push(rule === undefined ? { text: token.replace(BREAK, '\n') } : { rule });
  }
  if (open.length !== 1) throw new RangeError(`Unbalanced braces in the template ${JSON.stringify(template)}.`);
  return { options: at(open, 0) };
}

const parsed = new Map<string, Node>();

/** One of the texts that a template allows. A rule is looked up in each of `scopes` in turn. */
export function expand(template: string, scopes: readonly Rules[], random: Random): Piece[] {
  function visit(node: Node): Piece[] {
    if ('text' in node) return [node];
    if ('options' in node) return pick(node.options, random).flatMap(visit);
    const rule = scopes.find((scope) => node.rule in scope)?.[node.rule];
    if (rule === undefined) throw new RangeError(`No template is called <${node.rule}>.`);
    return typeof rule === 'string' ? expand(rule, scopes, random) : [rule()].flat();
  }
  const tree = parsed.get(template) ?? parse(template);
  parsed.set(template, tree);
  return visit(tree);
}

export const textOf = (pieces: readonly Piece[]): string => pieces.map(({ text }) => text).join('');

/** `expand` for a template without rules. */
export const oneOf = (template: string, random: Random): string => textOf(expand(template, [], random));

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
