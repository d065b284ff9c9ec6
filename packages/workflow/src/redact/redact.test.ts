import { at } from '@medalist/core';
import { type TaggedDocument, wordsOf } from '@medalist/data';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDetails, type RedactOptions } from './find.ts';
import { findPatterns } from './patterns.ts';
import { createSurrogates, mask, replaceDetails } from './surrogates.ts';

describe('patterns', () => {
  test.each([
    ['email', ['ada.l+x@mail.example.co.uk', 'zoë_9@example.de', "o'neil@example.com"]],
    ['url', ['https://example.com/a_(b)?n=4155550100', 'www.example.no', 'example.social/@ada', 'ada-li.com']],
    ['phone', ['(599)441-1237', '+49(0)8431045555', '001-670-371-8239x25912', '555.123.4567', '020 7946 0958']],
    ['phone', ['+1 (415) 555-0100 ext. 12', '06 12 34 56 78', '555-0134', '699 956 915', '(37) 788-063']],
    ['id', ['221-63-0898', '4111 1111 1111 1111', 'GB82 WEST 1234 5698 7654 32', '192.168.0.12', 'VV-123456789012']],
    ['id', ['860632713425', 'X1234567', '2001:db8:0:1:a:b:c:d', '123e4567-e89b-12d3-a456-426614174000']],
  ])('%s: %j', (kind, values) => {
    for (const value of values) {
      for (const around of ['See _.', '😀 "_", or', '请联系_。', 'a:\r\n_\r\n', '<_>']) {
        const start = around.indexOf('_');
        expect(findPatterns(around.replace('_', value))).toEqual([{ kind, start, end: start + value.length }]);
      }
    }
  });

  test('dates, amounts and ordinary words are left', () => {
    const text =
      'On 2024-03-15, 01.02.2020 10:30 or 03-15-2024, in 2019-2023 (2019 2020 2021 2022), 1,234,567.89 or $12345678 ' +
      'or 12 000 000 or 10 20 30 or 3.14159265 or 2000000 for 500-1000 COVID-19 tests, e.g. v1.2.3 of report.pdf and/or @home at 10000km.';
    expect(findPatterns(text)).toEqual([]);
  });

  test('a kind that is not asked for still keeps its characters', () => {
    expect(findPatterns('https://example.com/415-555-0100', ['phone'])).toEqual([]);
  });

  test.each(['a', 'a.', 'a@', 'a-', '1', '1 ', '1-', '(', 'http://'])('reach the end after 50,000 times %j', (unit) => {
    const text = `${unit.repeat(50_000)}\nada@example.com`;
    expect(findPatterns(text).at(-1)).toEqual({ kind: 'email', start: text.length - 15, end: text.length });
  });
});

/** Stands in for a model: it knows the words between "I am" or "Ask" and the next full stop. */
const tagger = {
  types: ['NAME'],
  unscoredTypes: ['NAME_OTHER'],
  tag: (documents: readonly TaggedDocument[], options?: { withUnscored?: boolean }) =>
    Promise.resolve(
      documents.map(wordsOf).map((words) =>
        words.flatMap((word, index) => {
          const type = { am: 'NAME', Ask: options?.withUnscored ? 'NAME_OTHER' : '', Maybe: 'NAME' }[word];
          const confidence = word === 'Maybe' ? 0.2 : 0.9;
          return type ? [{ type, firstWord: index + 1, endWord: words.indexOf('.', index), confidence }] : [];
        }),
      ),
    ),
};

const find = (texts: string[], options?: Partial<RedactOptions>) =>
  findDetails(texts, tagger, { scored: false, types: [], threshold: undefined, ...options });

async function masked(text: string, options?: Partial<RedactOptions>): Promise<string> {
  return replaceDetails(at(await find([text], options), 0), mask);
}

async function withSurrogates(texts: string[], seed: number): Promise<string[]> {
  const found = await find(texts);
  const replace = await createSurrogates(found, seed);
  return found.map((one) => replaceDetails(one, replace));
}

describe('finding', () => {
  const text = '\ufeff😀 I am Will Li.\r\nAsk Bo. Mail bo@example.com\r\n';

  test("hides everyone's details, or only some", async () => {
    expect(await masked(text)).toBe('\ufeff😀 I am [NAME].\r\nAsk [NAME_OTHER]. Mail [EMAIL]\r\n');
    expect(await masked(text, { scored: true })).toBe(text.replace('Will Li', '[NAME]'));
    expect(await masked(text, { types: ['EMAIL'] })).toBe(text.replace('bo@example.com', '[EMAIL]'));
    await expect(masked(text, { types: ['NAMES'] })).rejects.toThrow('Did you mean "NAME"?');
  });

  test.each([
    [
      "WILL will see Li's Lisbon, @Will_Li. I am Will Li.",
      "[NAME] will see [NAME]'s Lisbon, @[NAME]_[NAME]. I am [NAME].",
    ],
    ['Will Li wrote. I am Will Li.', '[NAME] wrote. I am [NAME].'],
    ['我叫李明。 I am 李明.', '我叫[NAME]。 I am [NAME].'],
    ['Dr Who. Ask Dr Li.', 'Dr Who. Ask [NAME_OTHER].'],
    ['Design is design. Maybe Design.', 'Design is design. Maybe [NAME].'],
    ['I am \nAda\n.', 'I am \n[NAME]\n.'],
  ])('other occurrences in %j', async (given, expected) => expect(await masked(given)).toBe(expected));
});

describe('surrogates', () => {
  test('one value has one surrogate, in every text and spelling', async () => {
    const texts = ['I am Ada Lovelace. Call 415-555-0100', 'LOVELACE, Ada: (415) 555 0100, a@b.org c@d.org a@b.org'];
    const [first = '', second] = await withSurrogates(texts, 1);
    const [, given, family = '', area, ...rest] = /^I am (\S+) (\S+)\. Call (\d{3})-(\d{3})-(\d{4})$/.exec(first) ?? [];
    const [opening, emails = ''] = second?.split(/(?<=\d{4}), /) ?? [];
    expect(opening).toBe(`${family.toUpperCase()}, ${given ?? ''}: (${area ?? ''}) ${rest.join(' ')}`);
    expect(emails).toMatch(/^(\S+@example\.\w+) (?!\1)\S+ \1$/);
    expect(first).not.toMatch(/Ada|Lovelace|415-555/);
    expect(await withSurrogates(texts, 1)).toEqual([first, second]);
    expect(await withSurrogates(texts, 2)).not.toEqual([first, second]);
  });

  test('they say nothing of the original, and are never the original', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        const drawn = await withSurrogates(['I am Qwxa Zzyb.'], seed);
        expect(await withSurrogates(['I am Vvk Jjqqopp.'], seed)).toEqual(drawn);
        // The same draws come first again, and are now the text's own names.
        const [again = ''] = await withSurrogates(drawn, seed);
        for (const name of at(drawn, 0).slice(5, -1).split(' ')) expect(again.split(/[ .]/)).not.toContain(name);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('more people than there are surnames stay apart', async () => {
    const letters = (index: number) => String(index).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)));
    const texts = Array.from({ length: 1500 }, (_, index) => `I am Ada Q${letters(index)}.`);
    expect(new Set(await withSurrogates(texts, 1)).size).toBe(texts.length);
  });
});

test('emoji are no details, alone or at the ends of one', async () => {
  const text = 'I am 😀 Ada 👍🏽 ❤️. Ask 🎉.';
  const { details } = at(await find([text]), 0);
  expect(details.map(({ start, end }) => text.slice(start, end))).toEqual(['Ada']);
});
