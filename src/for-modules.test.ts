import { expect, test } from 'vitest';
import * as forConsole from '#outpost/console';
import * as forServer from '#outpost/server';

test('the entry points of modules keep the names that teams import', () => {
  expect(Object.keys(forServer)).toEqual(
    expect.arrayContaining(['defineType', 'forbidden', 'invalidField', 'ruleBroken']),
  );
  expect(Object.keys(forConsole)).toEqual(expect.arrayContaining(['Muted', 'Tag', 'useLanguage', 'useNow']));
});
