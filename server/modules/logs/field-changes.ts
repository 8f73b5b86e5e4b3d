import type { Field } from '#contract/fields/kinds';
import { isEmpty, itemsOf, targetOf, textOf } from '#contract/fields/values';
import { say, type Wording } from '#contract/language';
import type { FieldChange } from '#contract/logs';
import { recordKinds } from '#contract/records/registry';
import { exportWriter } from './export-entries';
import { grantField, importFields, loggedField, menuParamsField } from './logged-fields';
import { type LogReader, nameFinder } from './names';
import type { StoredEntry } from './store';
import { isExport } from './wording';

interface Change {
  before?: unknown;
  after?: unknown;
}

/** What stands in for a value that the reader may not see. */
const withheldText = (resource: string): Wording =>
  resource === 'notices'
    ? { en: '(only for its recipients and managers)', zh: '（仅接收人和通知管理员可见）' }
    : { en: '(only for those who may list this record)', zh: '（仅有权查看该记录的人可见）' };

const granted = { en: 'Permissions granted', zh: '授予的权限' };
const removed = { en: 'Permissions removed', zh: '收回的权限' };

/** Returns the function that puts an entry's changed fields into words, with times in `timeZone`. */
export function fieldChangeWriter(reader: LogReader, timeZone = 'UTC') {
  const { language } = reader;
  const { nameOf, grantName } = nameFinder(reader);

  async function inWords(field: Field, value: unknown) {
    const values = itemsOf(value);
    if (field === grantField) return (await Promise.all(values.map(String).map(grantName))).join(', ');
    if (field === menuParamsField && Array.isArray(value))
      return (value as { key: string; value: string }[]).map((one) => `${one.key}=${one.value}`).join(', ');

    const target = targetOf(field);
    const ids = target ? values.map(String) : [];
    const names = target ? await Promise.all(ids.map((id) => nameOf(target, id))) : [];
    const locale = language === 'en' ? 'en-GB' : 'zh-CN';
    return textOf(field, value, {
      language,
      locale,
      timeZone,
      nameOf: (_, id) => names[ids.indexOf(id)] ?? id,
    });
  }

  async function rowsFor({ resource, recordId, disclosed }: StoredEntry, id: string, change: Change) {
    const summed = recordId === null ? importFields.find((one) => one.id === id) : undefined;
    const field = summed ?? loggedField(resource, id);
    const { titleField, englishTitleField } = recordKinds.get(resource) ?? {};
    const label = say(field.label, language);
    // The record's name is in the entry's heading anyway.
    if (!disclosed && id !== titleField && id !== englishTitleField) {
      const isBlank = isEmpty(change.before) && isEmpty(change.after);
      return [{ field: id, label, before: '', after: isBlank ? '' : say(withheldText(resource), language) }];
    }
    const [before, after] = [await inWords(field, change.before), await inWords(field, change.after)];
    if (field !== grantField) return [{ field: id, label, before, after }];
    return [
      { field: id, label: say(granted, language), before: '', after },
      { field: id, label: say(removed, language), before, after: '' },
    ];
  }

  const exportInWords = exportWriter(reader, inWords);

  return async (entry: StoredEntry): Promise<FieldChange[]> => {
    if (isExport(entry.action)) return exportInWords(entry);
    const changes = Object.entries(JSON.parse(entry.changes ?? '{}') as Record<string, Change>);
    const rows = await Promise.all(changes.map(([id, change]) => rowsFor(entry, id, change)));
    return rows.flat().filter(({ before, after }) => before || after);
  };
}
