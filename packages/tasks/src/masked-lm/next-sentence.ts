import { at, type Random } from '@medalist/core';
import type { TokenIds } from '@medalist/models';
import { sequenceOf } from '@medalist/train';
import type { MaskedLmRows } from './rows.ts';

/** As in Transformers. */
const [FOLLOWS, FOREIGN, NO_LABEL] = [0, 1, -1];

/**
 * Gives half of the pairs another row's second text, drawn anew each time. It has the length of the row's own, so
 * that batches keep their shapes and length says nothing about the label.
 */
export class PairDrawer {
  private readonly rows: MaskedLmRows;
  /** By the length of the second text. */
  private readonly alike = new Map<number, number[]>();

  constructor(rows: MaskedLmRows, trainRows: readonly number[]) {
    this.rows = rows;
    for (const row of trainRows) {
      const side = rows.secondSides?.[row];
      if (side && !this.alike.get(side.length)?.push(row)) this.alike.set(side.length, [row]);
    }
  }

  /** Whether a training row has another to swap with. */
  hasLabel(row: number): boolean {
    return this.alikeTo(row).length > 1;
  }

  draw(row: number, random: Random): TokenIds & { label: number } {
    const own = sequenceOf(this.rows.sequences, row);
    if (!this.hasLabel(row)) return { ...own, label: NO_LABEL };
    if (random() < 0.5) return { ...own, label: FOLLOWS };
    const alike = this.alikeTo(row);
    const drawn = at(alike, Math.floor(random() * (alike.length - 1)));
    const other = drawn === row ? at(alike, alike.length - 1) : drawn;
    const ids = own.ids.slice();
    this.secondText(ids, row).set(this.secondText(sequenceOf(this.rows.sequences, other).ids, other));
    return { ...own, ids, label: FOREIGN };
  }

  private alikeTo(row: number): readonly number[] {
    return this.alike.get(this.rows.secondSides?.[row]?.length ?? 0) ?? [];
  }

  private secondText(ids: Int32Array, row: number): Int32Array {
    const { position = 0, length = 0 } = this.rows.secondSides?.[row] ?? {};
    return ids.subarray(position, position + length);
  }
}
