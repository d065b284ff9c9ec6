import { expect, test } from 'vitest';
import { predictionOf, shown } from '../../fixtures/marked.ts';
import { nameRules } from './names.ts';
import { valueRules } from './values.ts';

/** In the order of the text. As in decoding, the earlier of two entities that overlap wins. */
function afterRule(name: string, marked: string): string[] {
  const prediction = predictionOf(marked);
  const rule = [...nameRules, ...valueRules].find((own) => own.name === name);
  const entities = rule?.apply(prediction, { instructors: ['Ed Hess'] }) ?? [];
  const kept = entities.filter(
    (entity, index) =>
      !entities.slice(0, index).some((won) => won.firstWord < entity.endWord && entity.firstWord < won.endWord),
  );
  return shown(
    prediction.document,
    kept.sort((a, b) => a.firstWord - b.firstWord),
  );
}

test.each([
  [
    'name-digits',
    '[NAME_STUDENT Ada 2021 Obi] [NAME_STUDENT a_b] [ID_NUM 12]',
    ['NAME_STUDENT Ada', 'NAME_STUDENT Obi', 'ID_NUM 12'],
  ],
  ['name-titles', '[NAME_STUDENT By Dr. Drew Byrne]', ['NAME_STUDENT Drew Byrne']],
  [
    'name-case',
    'The [NAME_STUDENT team] of [NAME_STUDENT van Dijk], [NAME_STUDENT 李]',
    ['NAME_STUDENT van Dijk', 'NAME_STUDENT 李'],
  ],
  ['name-case', 'i am [NAME_STUDENT ada]', ['NAME_STUDENT ada']],
  ['instructors', '[NAME_STUDENT Ed Obi] thanks ED [NAME_STUDENT HESS]', ['NAME_STUDENT Ed Obi']],
  ['spread-names', '[NAME_STUDENT Ada Obi], Ada Obi, [NAME_STUDENT Ada] Obi', Array(3).fill('NAME_STUDENT Ada Obi')],
  [
    'spread-names',
    '[NAME_STUDENT A] A [NAME_STUDENT Bo] [USERNAME Bo] bo',
    ['NAME_STUDENT A', 'NAME_STUDENT Bo', 'USERNAME Bo'],
  ],
  [
    'email-pattern',
    'Mail a@b.org, or [EMAIL_OTHER c@d.org] or [USERNAME e@f.org].',
    ['EMAIL a@b.org', 'USERNAME e@f.org'],
  ],
  [
    'phone-pattern',
    'On [PHONE_NUM 415]-555-0199, not [ID_NUM 212 555 0100].',
    ['PHONE_NUM 415-555-0199', 'ID_NUM 212 555 0100'],
  ],
  [
    'phone-or-id',
    '[PHONE_NUM 123456789] [PHONE_NUM 12345678] [PHONE_NUM 123-45-6789] [ID_NUM 123-456-7890]',
    ['ID_NUM 123456789', 'PHONE_NUM 12345678', 'ID_NUM 123-45-6789', 'PHONE_NUM 123-456-7890'],
  ],
  ['email-at', '[EMAIL ada.org] [EMAIL a@b] [USERNAME ada]', ['EMAIL a@b', 'USERNAME ada']],
  ['id-length', `[ID_NUM 123] [ID_NUM 1-23] [ID_NUM ${'1'.repeat(26)}]`, ['ID_NUM 1-23']],
  ['url-length', '[URL_PERSONAL abcde.com] [URL_PERSONAL abcdef.com]', ['URL_PERSONAL abcdef.com']],
  [
    'address-gaps',
    '[STREET_ADDRESS 4 Elm St],\n[STREET_ADDRESS Leeds] and then to [STREET_ADDRESS York] [EMAIL a] [EMAIL b]',
    ['STREET_ADDRESS 4 Elm St,\nLeeds', 'STREET_ADDRESS York', 'EMAIL a', 'EMAIL b'],
  ],
])('%s on %j', (name, marked, expected) => {
  expect(afterRule(name, marked)).toEqual(expected);
});
