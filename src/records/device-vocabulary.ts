// The words for what a list's rows refer to, from what the device holds. The server's are in server/exports/vocabulary.ts.
import { valueProblem } from '#contract/dictionaries';
import type { Target } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { itemsOf, targetOf, type Values } from '#contract/fields/values';
import { recordKinds } from '#contract/records/registry';
import type { Role } from '#contract/roles';
import type { SheetReader } from '#contract/sheets/cells';
import { departmentTerms, dictionaryTerms, roleTerms, type Terms } from '#contract/sheets/terms';
import type { User } from '#contract/users';
import { currentLanguage, defineMessages } from '@/i18n/messages';
import { device, dictionaryStore } from '@/offline/device';
import { eachInSlices } from '@/offline/lists/slices';
import { changesAfter, type Identified, overlay } from '@/offline/overlay';
import type { KnownDepartment } from '@/sync/options/departments';
import { listOf } from '@/sync/options/option-lists';
import type { Label } from '@/sync/options/use-dictionary';
import { untangle } from '@/sync/untangle';

const messages = defineMessages('device-vocabulary', {
  unknown: ['(not on this device)', '（本设备上没有）'],
});

/** Nothing for an id that the device has no word for. */
type Words = (id: string) => string | undefined;

const wordsOf =
  (terms: Terms): Words =>
  (id) =>
    terms.get(id) && terms.label(id, currentLanguage());

const stored = async <Row extends Identified>(resource: string, signal: AbortSignal, ids?: Set<string>) =>
  (await device.getState().lists?.find<Row>(resource, { signal, ...(ids && { ids }) })) ?? [];

async function itemWords(code: string): Promise<Words> {
  const read = (await dictionaryStore.all()).get(code);
  const changes = changesAfter(read?.seen ?? 0, 'dictionary-items', device.getState());
  const items = overlay<Label>(
    (read?.data ?? []).map((term) => ({ ...term, id: term.id ?? term.value })),
    changes.filter(({ context }) => context.dictCode === code),
    { subset: true },
  );
  const terms = dictionaryTerms(
    items.filter(({ status, value }) => status !== 0 && !valueProblem(code, value)),
  );
  return (value) => terms.label(value, currentLanguage());
}

/** Someone who may not list roles knows them from their holders' rows, where the names are in the ids' order. */
async function roleWords(rows: readonly Partial<User>[], signal: AbortSignal) {
  const roles = new Map<string, { id: string; name: string }>();
  function learn({ roleIds = [], roleNames }: Partial<User>) {
    const names = roleIds.length === 1 ? [roleNames] : (roleNames?.split(',') ?? []);
    if (names.length !== roleIds.length) return;
    for (const [at, id] of roleIds.entries()) if (names[at]) roles.set(id, { id, name: names[at] });
  }
  await eachInSlices(rows, learn, { signal });
  for (const role of await stored<Role>('roles', signal)) roles.set(role.id, role);
  return wordsOf(roleTerms([...roles.values()]));
}

/** Users and a team's records are many, so only those that the rows name are read. */
async function recordWords(resource: string, fields: Field[], rows: readonly Values[], signal: AbortSignal) {
  const ids = new Set<string>();
  const note = (row: Values) => fields.flatMap(({ id }) => itemsOf(row[id])).map((id) => ids.add(String(id)));
  await eachInSlices(rows, note, { signal });

  const title = recordKinds.get(resource)?.titleField ?? 'id';
  const found = await stored<Values & Identified>(
    resource === 'users' ? listOf('people') : resource,
    signal,
    ids,
  );
  const names = new Map<string, string>();
  await eachInSlices(found, (row) => names.set(row.id, String(row[title])), { signal });
  return (id: string) => names.get(id);
}

const keyOf = (target: Target | undefined) =>
  target && ('dictionary' in target ? `dictionary ${target.dictionary}` : target.resource);

/** Returns the function that gives the reader of one row. */
export async function loadSheetReader(
  fields: readonly Field[],
  rows: readonly Values[],
  signal: AbortSignal,
) {
  async function load(target: Target) {
    if ('dictionary' in target) return itemWords(target.dictionary);
    if (target.resource === 'roles') return roleWords(rows, signal);
    if (target.resource === 'departments')
      return wordsOf(departmentTerms(untangle(await stored<KnownDepartment>(listOf('departments'), signal))));
    const referring = fields.filter((field) => keyOf(targetOf(field)) === target.resource);
    return recordWords(target.resource, referring, rows, signal);
  }
  const loaded = new Map<string | undefined, Words>();
  for (const target of fields.flatMap((field) => targetOf(field) ?? []))
    if (!loaded.has(keyOf(target))) loaded.set(keyOf(target), await load(target));

  const language = currentLanguage();
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // `names` is what the server sent with a row, for the records that its reader may not list.
  return ({ names }: Values & { names?: Partial<Record<string, string>> }): SheetReader => ({
    language,
    locale: language,
    timeZone,
    nameOf: (target, id) => loaded.get(keyOf(target))?.(id) ?? names?.[id] ?? messages.t('unknown'),
  });
}
