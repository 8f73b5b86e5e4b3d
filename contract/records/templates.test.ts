import { expect, test } from 'vitest';
import { mistakesIn } from './check-type';
import { faultReport, fromTemplate, templates } from './templates';

test.each(templates)('the template $key has no mistake, with assets to link to or without', (template) => {
  expect(mistakesIn(fromTemplate(template, ['assets']))).toEqual([]);
  expect(mistakesIn(fromTemplate(template, []))).toEqual([]);
});

test('a template links only to a type that exists', () => {
  const links = (keys) => fromTemplate(faultReport, keys).fields.filter(({ kind }) => kind === 'link');
  expect(links([])).toEqual([]);
  expect(links(['assets'])).toMatchObject([{ id: 'asset', to: 'assets' }]);
});
