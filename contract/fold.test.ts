import anyAscii from 'any-ascii';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyText } from '../tests/support/device/texts';
import { compareText, fold, withoutCaseOrAccents } from './fold';
import { lookAlikes } from './text/look-alikes';

test.each([
  ['José', 'jose'],
  ['Jose\u0301', 'jose'],
  ['ＡＢＣ１２３', 'abc123'],
  ['İstanbul Işık', 'istanbul isik'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['张三', '张三'],
  ['한글', '한글'],
  ['Wałęsa', 'walesa'],
  ['MØLLER', 'moller'],
  ['Đặng Þór Strauß Æsa', 'dang thor strauss aesa'],
  ['O’Brien O´Brien O`Brien Oʼbrien', "o'brien o'brien o'brien o'brien"],
  ['Anne‑Marie – “AM”', 'anne-marie - "am"'],
  ['王\u3000伟', '王伟'],
  ['阿依古丽·买买提 阿依古丽•买买提', '阿依古丽买买提阿依古丽买买提'],
  [' Mary \u00A0Ann\t', 'mary ann'],
  ['\u202Ak\u00ADim\u200B\u202C', 'kim'],
  ['مُحَمَّـد', 'محمد'],
  ['أحمد علی', 'احمد علي'],
  ['がか', 'がか'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded);
});

test('the look-alikes are what any-ascii makes of the Latin letters and punctuation that do not decompose', () => {
  const blocks = [
    [0x60, 0x2ff],
    [0x1e00, 0x1eff],
    [0x2010, 0x2044],
    [0x2212, 0x2215],
    [0x2c60, 0x2c7f],
    [0x301d, 0x301f],
    [0xa78c, 0xa78c],
  ];
  const table = {};
  for (const [first, last] of blocks) {
    for (let point = first; point <= last; point++) {
      const character = String.fromCodePoint(point);
      const plain = anyAscii(character).toLowerCase().replace('`', "'");
      const isAlike = /\p{sc=Latin}/u.test(character)
        ? /^([a-z]+|')$/.test(plain)
        : /^['"]$/.test(plain) || (/^[/-]$/.test(plain) && /[\p{Dash}⁄∕]/u.test(character));
      if (isAlike && plain !== character && withoutCaseOrAccents(character) === character)
        table[plain] = (table[plain] ?? '') + character;
    }
  }
  expect(lookAlikes).toEqual({ ...table, '.': lookAlikes['.'], ي: lookAlikes.ي, ك: lookAlikes.ك });
});

test('a part of a text finds the whole', () => {
  const isFound = (before, part, after) =>
    fold(`${before} ${part} ${after}`).includes(fold(part).replaceAll(/^\.|\.$/g, ''));
  fc.assert(fc.property(anyText(), anyText(), anyText(), isFound), { seed: 1, numRuns: 2000 });
});

test('spellings that signed in to one account in release 2.0.0 still fold alike', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 3 }).filter((one) => !one.includes('´'));
  const holds = (one) =>
    fold(one) === fold(withoutCaseOrAccents(one)) && fold(one) === fold(one.normalize('NFD'));
  fc.assert(fc.property(text, holds), { seed: 1, numRuns: 5000, examples: [['أ']] });
});

test('text is ordered as its UTF-8 bytes are', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '张', '\uE000', '😀', '😁', '𠀀'), maxLength: 3 });
  const agrees = (a, b) => Math.sign(compareText(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b));
  fc.assert(fc.property(text, text, agrees), { seed: 1, numRuns: 1000 });
});
