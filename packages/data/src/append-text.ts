import { at, writeWhole } from '@medalist/core';
import { type Appending, createPlacer, distinctNames, readAligned, toCell } from './appending.ts';
import { writeSpreadsheet } from './csv-writer.ts';
import { formatOf } from './formats.ts';
import { cellToText, objectCell } from './json-text.ts';

export async function appendToSpreadsheet(appending: Appending): Promise<void> {
  const { output, keptNames, added, computed } = appending;
  async function* rows() {
    for await (const batch of readAligned(appending)) {
      const addedRows = await computed.take(batch.length);
      yield* batch.map((cells, row) =>
        [...cells, ...at(addedRows, row).map(toCell)].map((cell) => (cell === null ? null : cellToText(cell))),
      );
    }
    await computed.finish();
  }
  await writeSpreadsheet(output, [...keptNames, ...added], rows());
}

/** Each row keeps its own keys in its own order. */
export async function appendToJson(appending: Appending): Promise<void> {
  const { output, inputNames, added, readWhole, computed } = appending;
  const names = distinctNames(appending);
  const place = createPlacer(inputNames);
  const isArray = formatOf(output) === 'json';
  async function* pieces() {
    if (isArray) yield '[';
    let count = 0;
    for await (const batch of readWhole()) {
      const addedRows = await computed.take(batch.length);
      const lines = batch.map((whole, row) => {
        const { text } = objectCell([
          ...place(whole).map((column, index) => [at(names, column), at(whole.cells, index)] as const),
          ...at(addedRows, row).map((cell, index) => [at(added, index), toCell(cell)] as const),
        ]);
        return isArray ? `${count++ > 0 ? ',' : ''}\n${text}` : `${text}\n`;
      });
      yield lines.join('');
    }
    await computed.finish();
    if (isArray) yield '\n]\n';
  }
  await writeWhole(output, pieces());
}
