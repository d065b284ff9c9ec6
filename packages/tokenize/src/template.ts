import { at, MedalistError } from '@medalist/core';
import type { Definition } from './definition.ts';

/** A model's input, slot by slot: a special token's id, or the place of the first (0) or second (1) text. */
export type Template = ({ id: number; typeId: number } | { side: number; typeId: number })[];

export interface Templates {
  single: Template;
  pair: Template;
}

/** A model's input, special tokens included. */
export interface ModelInput {
  ids: number[];
  typeIds: number[];
  /** For each text: its tokens `from` up to `to` lie in `ids` from `position` on. */
  sides: { position: number; from: number; to: number }[];
}

export type TokenRange = readonly [from: number, to: number];

export function templatesOf(post: Definition['post_processor']): Templates {
  if (post.type === 'TemplateProcessing') {
    const convert = (items: typeof post.single): Template =>
      items.flatMap((item): Template => {
        if ('Sequence' in item) return [{ side: item.Sequence.id === 'A' ? 0 : 1, typeId: item.Sequence.type_id }];
        const { id: name, type_id: typeId } = item.SpecialToken;
        const special = post.special_tokens[name];
        if (special !== undefined) return special.ids.map((id) => ({ id, typeId }));
        throw new MedalistError('model', `tokenizer.json's template uses ${name} without an id. Download it again.`);
      });
    return { single: convert(post.single), pair: convert(post.pair) };
  }
  const sep = (typeId: number) => ({ id: post.sep[1], typeId });
  const single = [{ id: post.cls[1], typeId: 0 }, { side: 0, typeId: 0 }, sep(0)];
  const second =
    post.type === 'BertProcessing' ? [{ side: 1, typeId: 1 }, sep(1)] : [sep(0), { side: 1, typeId: 0 }, sep(0)];
  return { single, pair: [...single, ...second] };
}

/** Puts the given range of each text's ids into the template. */
export function fill(
  template: Template,
  texts: readonly (readonly number[])[],
  ranges: readonly TokenRange[],
): ModelInput {
  const input: ModelInput = { ids: [], typeIds: [], sides: [] };
  for (const slot of template) {
    if ('id' in slot) input.ids.push(slot.id);
    else {
      const [from, to] = at(ranges, slot.side);
      input.sides[slot.side] = { position: input.ids.length, from, to };
      input.ids = input.ids.concat(at(texts, slot.side).slice(from, to));
    }
    while (input.typeIds.length < input.ids.length) input.typeIds.push(slot.typeId);
  }
  return input;
}
