import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf } from './links';

const linksIn = (text) => piecesOf(text).flatMap(({ href }) => href ?? []);

test.for([
  ['See https://example.com/a?b=1&c=2#d.', ['https://example.com/a?b=1&c=2#d']],
  ['(http://10.0.0.5:8080/x), or WWW.example.com!', ['http://10.0.0.5:8080/x', 'https://www.example.com/']],
  ['https://example.com/Pump_(water)', ['https://example.com/Pump_(water)']],
  ['请看https://example.com/a然后回复。', ['https://example.com/a']],
  ['https://example.com/"onclick="x', ['https://example.com/']],
  ['javascript:alert(1) data:text/html,x file:///etc', []],
  ['https://bank.example@other.example', []],
  ['https://... and www.', []],
])('the links in %s', ([text, links]) => {
  expect(linksIn(text)).toEqual(links);
});

test('splitting loses no character, and links only to the web', () => {
  const part = fc.oneof(
    fc.constantFrom('http://', 'https://', 'www.', 'javascript:', 'a.b', ')', '@'),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const message = parts.join('');
      expect(
        piecesOf(message)
          .map(({ text }) => text)
          .join(''),
      ).toBe(message);
      expect(linksIn(message).filter((href) => !/^https?:\/\//.test(href))).toEqual([]);
    }),
    { seed: 20_261_225, numRuns: 500 },
  );
});
