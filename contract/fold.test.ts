import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareText, fold } from './fold';

test.each([
  ['José', 'jose'],
  ['Jose\u0301', 'jose'],
  ['ＡＢＣ１２３', 'abc123'],
  ['İstanbul', 'istanbul'],
  ['ΟΔΟΣ', 'οδοσ'],
  ['张三', '张三'],
  ['한글', '한글'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded);
});

test('text is ordered as its UTF-8 bytes are', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '张', '\uE000', '😀', '😁', '𠀀'), maxLength: 3 });
  const agrees = (a, b) => Math.sign(compareText(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b));
  fc.assert(fc.property(text, text, agrees), { seed: 1, numRuns: 1000 });
});
