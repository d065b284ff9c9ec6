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

/** Tokens `from` up to, but not including, `to`. */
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
  // Sized once: growing these arrays took longer than tokenizing.
  const length = ranges.reduce((sum, [from, to]) => sum + to - from, template.length - ranges.length);
  const ids = new Array<number>(length);
  const typeIds = new Array<number>(length);
  const sides: ModelInput['sides'] = [];
  let position = 0;
  for (const slot of template) {
    if ('id' in slot) {
      ids[position] = slot.id;
      typeIds[position++] = slot.typeId;
      continue;
    }
    const [from, to] = at(ranges, slot.side);
    const text = at(texts, slot.side);
    sides[slot.side] = { position, from, to };
    for (let index = from; index < to; index++) {
      ids[position] = text[index] ?? 0;
      typeIds[position++] = slot.typeId;
    }
  }
  return { ids, typeIds, sides };
}
