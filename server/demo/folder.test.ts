import { existsSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../tests/support/cli';
import { openDatabase } from '../storage';
import { claimFolder, replaceDatabase } from './folder';

test('a seeding that stops halfway leaves no database, and the next start can use the folder', async () => {
  const path = folder();
  const file = await claimFolder(path);
  await expect(replaceDatabase(file, () => Promise.reject(new Error('Halfway')))).rejects.toThrow('Halfway');

  expect(existsSync(file)).toBe(false);
  expect(await claimFolder(path)).toBe(file);
});

test('a damaged database and a half-written draft are replaced', async () => {
  const file = await claimFolder(folder());
  for (const name of [file, `${file}.new`]) writeFileSync(name, 'Not a database. '.repeat(100));
  const row = { quarterHour: 1, quartersAway: 1, visitors: 1, actions: 1 };
  await replaceDatabase(file, async (db) => {
    await db.insertInto('activity').values(row).execute();
  });

  const db = await openDatabase(file);
  expect(await db.selectFrom('activity').selectAll().execute()).toEqual([row]);
  await db.destroy();
});
