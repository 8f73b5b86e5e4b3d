import { expect, test } from 'vitest';
import { defineMessages, groups } from './messages';

const sources = import.meta.glob(['../**/*.{ts,tsx}', '!../**/*.test.*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const modules = import.meta.glob(['../**/*.{ts,tsx}', '!../**/*.test.*']);

const valuesIn = (text) => new Set(text.match(/(?<=\{\{)\w+/g));

test('both languages have the same messages, which take the same values', async () => {
  for (const [file, source] of Object.entries(sources))
    if (/(define|extend)Messages\(/.test(source)) await modules[file]();
  expect(groups.size).toBeGreaterThan(20);

  for (const [namespace, messages] of groups) {
    for (const [key, [en, chinese]] of Object.entries(messages)) {
      const english = typeof en === 'string' ? en : en[1];
      expect.soft(valuesIn(chinese), `${namespace} ${key}`).toEqual(valuesIn(english));
      expect.soft(english, `${namespace} ${key}`).not.toMatch(/\p{Script=Han}/u);
      const hasWords = /[a-z]{3}/.test(english.replaceAll(/\{\{.*?\}\}/g, ''));
      expect.soft(chinese, `${namespace} ${key}`).toMatch(hasWords ? /\p{Script=Han}/u : /./);
    }
  }
}, 120_000);

test('a message takes its values as text, and its English form by their count', () => {
  const { en, 'zh-cn': zh } = defineMessages('example', {
    plain: ['Files', '文件'],
    held: [['{{name}} has a file', '{{name}} has {{count}} files'], '{{name}} 有 {{count}} 个文件'],
  }).byLanguage;

  expect([en('plain'), zh('plain')]).toEqual(['Files', '文件']);
  expect(en('held', { name: '<b>', count: 1 })).toBe('<b> has a file');
  expect(en('held', { name: '{{count}}', count: 2 })).toBe('{{count}} has 2 files');
  expect(zh('held', { name: 'Kim', count: 1 })).toBe('Kim 有 1 个文件');
});
