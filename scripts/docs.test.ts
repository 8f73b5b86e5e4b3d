import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const manual = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));
const readmes = ['README.md', 'README.zh-CN.md'];

const proseOf = (page) => readFileSync(page, 'utf8').replaceAll(/```.*?```/gs, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** A page's links within the project. */
const linksOf = (page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g), ([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

test.for([...readmes, 'CHANGELOG.md', 'modules/README.md', ...manual])('%s has no broken link', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test.for(readmes)('%s leads to every page of the manual', (readme) => {
  const linked = linksOf(readme).map(({ file }) => file);
  // The Chinese README names only the Chinese guide, which leads to the English one.
  const unlisted = manual.filter((page) => !linked.includes(page) && !page.includes('user-guide'));
  expect(unlisted).toEqual([]);
});
