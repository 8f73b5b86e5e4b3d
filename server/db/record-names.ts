import { sql } from 'kysely';
import type { Wording } from '#contract/language';
import { ownModules } from '#contract/own-modules';
import type { Resource } from '#contract/sync';
import type { Fields } from './merge';
import type { Db, Tables } from './schema';

type Naming = [table: keyof Tables, name: string, english?: string];

/** Where each kind of record keeps its name, and its English name if it has one. */
const naming: Partial<Record<string, Naming>> = {
  users: ['users', 'nickname'],
  departments: ['departments', 'name'],
  roles: ['roles', 'name'],
  menus: ['menus', 'name', 'nameEn'],
  dictionaries: ['dictionaries', 'name', 'nameEn'],
  'dictionary-items': ['dictionaryItems', 'label', 'labelEn'],
  notices: ['notices', 'title'],
  'my-notices': ['notices', 'title'],
  chat: ['chatMessages', 'senderName'],
  images: ['images', 'name'],
  config: ['config', 'configKey'],
} satisfies Record<Exclude<Resource, 'profile'> | 'images', Naming>;

for (const { resource, namedBy } of ownModules)
  naming[resource] = [resource.replaceAll('-', '_') as keyof Tables, namedBy];

export function nameIn(resource: string, fields: Fields | undefined): Wording | undefined {
  const [, name = '', english = ''] = naming[resource] ?? [];
  const [zh, en] = [fields?.[name], fields?.[english]];
  return typeof zh === 'string' ? { zh, en: (typeof en === 'string' && en) || zh } : undefined;
}

/** A stored record's name; nothing if it is gone. */
export async function nameOfRecord(db: Db, resource: string, id: string) {
  const [table, name = '', english = name] = naming[resource] ?? [];
  if (!table) return undefined;
  const found =
    await sql<Fields>`select ${sql.ref(name)}, ${sql.ref(english)} from ${sql.table(table)} where id = ${id}`.execute(
      db,
    );
  return nameIn(resource, found.rows[0]);
}
