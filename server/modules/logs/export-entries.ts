import { type Field, kindOf } from '#contract/fields/kinds';
import { itemsOf } from '#contract/fields/values';
import { say } from '#contract/language';
import { type DeviceExport, type FieldChange, moduleName } from '#contract/logs';
import { recordKinds } from '#contract/records/registry';
import { rootId } from '#contract/tree';
import { filterPrefix, loggedExport } from '../../exports/logged-export';
import type { WriteCall } from '../../http/route';
import { latestTypes } from '../../record-types/types';
import { invalidField } from '../../refusal';
import { filterField, loggedField } from './logged-fields';
import type { LogReader } from './names';
import type { StoredEntry } from './store';

/** The file has been written by now, so it is noted whatever has become of its author's rights. */
export async function noteDeviceExport(call: WriteCall, { resource, rows, filters }: DeviceExport) {
  await latestTypes(call.db);
  if (!recordKinds.get(resource)?.fields)
    throw invalidField('resource', { en: 'There is no such list', zh: '没有这个列表' });
  call.audit({ resource, recordId: null, after: loggedExport(rows, 'csv', filters) });
  return null;
}

const valuesIn = ({ changes }: StoredEntry) =>
  Object.entries(JSON.parse(changes ?? '{}') as Record<string, { after?: unknown }>).map(
    ([id, { after }]) => [id, after] as const,
  );

/** Returns the function that puts an export's count, format and filters into words. `inWords` does that for a field's value. */
export function exportWriter(
  { language }: LogReader,
  inWords: (field: Field, value: unknown) => Promise<string>,
) {
  const words = (en: string, zh: string) => say({ en, zh }, language);

  async function filterText(resource: string, field: Field, value: unknown) {
    const values = itemsOf(value).map(String);
    const [first = ''] = values;
    if (kindOf(field).filter === 'days') return [first || '…', values[1] || '…'].join(' – ');
    if (field.id === 'without') return say(loggedField(resource, first).label, language);
    if (field.id === 'module' && resource === 'logs') return say(moduleName(first), language);
    if (field.kind === 'department' && first === rootId) return words('No department', '无部门');
    // What a device has reported need not be a value that the field can hold.
    const fits = itemsOf(value).every((one) => kindOf(field).schema(field).safeParse(one).success);
    return fits ? inWords(field, value) : values.join(', ');
  }

  return async (entry: StoredEntry): Promise<FieldChange[]> => {
    const values = valuesIn(entry);
    if (values.length === 0) return [];
    const { rows, format } = Object.fromEntries(values);
    const line = (field: string, label: string, after: string) => ({ field, label, before: '', after });
    const filters = await Promise.all(
      values
        .filter(([id]) => id.startsWith(filterPrefix))
        .map(async ([id, value]) => {
          const field = filterField(entry.resource, id.slice(filterPrefix.length));
          const label = say(field.label, language);
          return line(
            id,
            words(`Filter: ${label}`, `筛选：${label}`),
            await filterText(entry.resource, field, value),
          );
        }),
    );
    const unfiltered = line('filter', words('Filter', '筛选'), words('None', '无'));
    return [
      line('rows', words('Rows', '行数'), String(rows)),
      line('format', words('Format', '格式'), String(format)),
      ...(filters.length > 0 ? filters : [unfiltered]),
    ];
  };
}

/** What follows an export's heading, such as " (300 rows)". Nothing for one that was refused. */
export function rowCountOf(entry: StoredEntry, language: LogReader['language']) {
  const { rows } = Object.fromEntries(valuesIn(entry));
  if (typeof rows !== 'number') return '';
  const count = rows.toLocaleString('en');
  return say({ en: ` (${count} ${rows === 1 ? 'row' : 'rows'})`, zh: `（${count} 行）` }, language);
}
