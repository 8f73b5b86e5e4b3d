import { getI18n } from 'react-i18next';
import { expect, test } from 'vitest';

const sources = import.meta.glob(['../**/*.{ts,tsx}', '!../**/*.test.*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const modules = import.meta.glob(['../**/*.{ts,tsx}', '!../**/*.test.*']);

const keysOf = (bundle) => [...new Set(Object.keys(bundle).map((key) => key.replace(/_(one|other)$/, '')))];
const valuesIn = (text) => new Set(text.match(/(?<=\{\{)\w+/g));

test('both languages have the same messages, which take the same values', async () => {
  for (const [file, source] of Object.entries(sources))
    if (/(define|extend)Messages\(/.test(source)) await modules[file]();
  const { en, 'zh-cn': zh } = getI18n().store.data;
  expect(Object.keys(en).length).toBeGreaterThan(20);

  for (const [namespace, bundle] of Object.entries(en)) {
    expect(keysOf(zh[namespace]), namespace).toEqual(keysOf(bundle));
    for (const [key, chinese] of Object.entries(zh[namespace])) {
      const english = bundle[key] ?? bundle[`${key}_other`];
      expect.soft(valuesIn(chinese), `${namespace} ${key}`).toEqual(valuesIn(english));
      expect.soft(english, `${namespace} ${key}`).not.toMatch(/\p{Script=Han}/u);
      const hasWords = /[a-z]{3}/.test(english.replaceAll(/\{\{.*?\}\}/g, ''));
      expect.soft(chinese, `${namespace} ${key}`).toMatch(hasWords ? /\p{Script=Han}/u : /./);
    }
  }
}, 120_000);
