import type { Target } from '#contract/fields/kind';
import { say } from '#contract/language';
import { isTypeResource } from '#contract/records/names';
import { rootId } from '#contract/tree';
import { nameOfRecord } from '../../db/log/record-names';
import type { SignedInCall } from '../../http/route';
import { departmentNames } from '../departments/store';
import { peopleById, withUsername } from './people';
import { storedWording } from './present';
import { isRecordReadable } from './withheld';

export type LogReader = Pick<SignedInCall, 'db' | 'actor' | 'language'>;

const unseenRecord = { en: '(a record that you may not see)', zh: '（你无权查看的记录）' };

/** An export can meet any number of names. */
const namesKept = 5000;

/** Finds the names that ids and dictionary values in the log stand for, and keeps those that it has found. */
export function nameFinder({ db, actor, language }: LogReader) {
  const known = new Map<string, Promise<string>>();
  let departments: Promise<Map<string, string>> | undefined;

  async function labelOf(dictCode: string, value: string) {
    const item = await db
      .selectFrom('dictionaryItems')
      .innerJoin('dictionaries', 'dictionaries.id', 'dictId')
      .select(['label', 'labelEn'])
      .where('dictCode', '=', dictCode)
      .where('value', '=', value)
      .executeTakeFirst();
    return item ? say({ zh: item.label, en: item.labelEn || item.label }, language) : value;
  }

  async function recordName(resource: string, id: string): Promise<string> {
    const person = resource === 'users' && (await peopleById(db, [id])).get(id);
    if (person) return say(withUsername(person), language);
    const department = resource === 'departments' && (await (departments ??= departmentNames(db))).get(id);
    if (department) return department;
    if (isTypeResource(resource) && !(await isRecordReadable(db, actor, resource, id)))
      return say(unseenRecord, language);
    const name = await nameOfRecord(db, resource, id);
    if (name) return say(name, language);
    // A deleted record lives on in the log.
    const last = await db
      .selectFrom('auditLog')
      .select('recordName')
      .where('recordId', '=', id)
      .where('recordName', 'is not', null)
      .orderBy('id', 'desc')
      .executeTakeFirst();
    return storedWording(last?.recordName ?? null, language) ?? id;
  }

  function nameOf(target: Target, id: string) {
    const key = JSON.stringify([target, id]);
    const name =
      known.get(key) ??
      ('dictionary' in target ? labelOf(target.dictionary, id) : recordName(target.resource, id));
    if (known.size >= namesKept) known.clear();
    known.set(key, name);
    return name;
  }

  /** Every page has an "Add", so a button goes by its page's name too. */
  async function grantName(id: string) {
    const menus = { resource: 'menus' } as const;
    const menu = await db
      .selectFrom('menus')
      .select(['parentId', 'routePath'])
      .where('id', '=', id)
      .executeTakeFirst();
    const page =
      menu && !menu.routePath && menu.parentId !== rootId ? `${await nameOf(menus, menu.parentId)}: ` : '';
    return page + (await nameOf(menus, id));
  }

  return { nameOf, grantName };
}
