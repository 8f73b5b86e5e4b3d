import { v7 as uuid } from 'uuid';
import { rootId, subtree } from '#contract/tree';
import { type Change, type Entry, type Fields, formOf, goesWith } from '@/offline/entry';
import { rebase } from '@/offline/resolve';
import type { Tab } from '../../support/device';
import { departments, type Row, users } from '../../support/device-changes';
import type { createLedger, Intent } from './ledger';
import type { Step } from './steps';

export const kinds = { users, departments };
export type Resource = keyof typeof kinds;

const among = <Item>(items: readonly Item[], pick: number) => items[pick % items.length];

interface Stage {
  ledger: ReturnType<typeof createLedger>;
  /** The records that are no part of the run, such as the two users themselves. */
  scenery: ReadonlySet<string>;
  roleId: string;
}

/** The person at one tab. They act on what its screen shows, and never type the same text twice. */
export function createEditor(tab: Tab, { ledger, scenery, roleId }: Stage) {
  const openForms = new Map<Resource, Row | undefined>();
  const rowsOf = (resource: Resource) => tab.shown(resource).filter(({ id }) => !scenery.has(id)) as Row[];

  function typed(resource: Resource, pick: number) {
    const now = Date.now();
    const place = among([...rowsOf('departments'), undefined], pick)?.id;
    return resource === 'users'
      ? { name: { nickname: `n${now}` }, detail: { mobile: `${now}` }, place: { deptId: place ?? null } }
      : { name: { name: `n${now}` }, detail: { code: `c${now}` }, place: { parentId: place ?? rootId } };
  }

  function submit(change: Change, intent: Intent, fixes?: Entry) {
    ledger.note(intent);
    if (fixes) ledger.withdraw(fixes.madeAt);
    void tab.submit([change], fixes);
  }

  const edit = (resource: Resource, row: Row, set: Fields, fixes?: Entry) =>
    submit(kinds[resource].edit(row, set), { action: 'update', id: row.id, saw: row, set }, fixes);

  function remove(resource: Resource, row: Row, sawBelow: string[] | undefined, fixes?: Entry) {
    const saw = kinds[resource].formOf(row);
    submit(kinds[resource].remove(row, sawBelow), { action: 'delete', id: row.id, saw, sawBelow }, fixes);
  }

  async function discard(entry: Entry) {
    const going = [entry, ...tab.entries().filter((other) => goesWith(entry, other))];
    if (await tab.discard(entry)) for (const { madeAt } of going) ledger.withdraw(madeAt);
  }

  async function decide(entry: Entry, choice: string) {
    const { parked, recordId: id } = entry;
    const resource = entry.resource as Resource;
    if (choice === 'discard') return discard(entry);
    if (choice === 'retry' || parked?.kind !== 'conflict') return tab.retry(entry, 'en');
    if (entry.action === 'delete')
      return remove(resource, { ...parked.current, id }, parked.current.descendants as string[], entry);
    const theirs = new Set(choice === 'theirs' ? parked.conflicts : []);
    const { form, base } = rebase({ form: formOf(entry), base: entry.body.base ?? {} }, parked, theirs);
    edit(resource, { ...base, id }, form, entry);
  }

  async function act(step: Step) {
    switch (step.kind) {
      case 'create': {
        const { name, detail, place } = typed(step.resource, step.place);
        const fields = { username: `u${Date.now()}`, roleIds: [roleId], ...name, ...detail, ...place };
        const [id, set] = [uuid(), kinds[step.resource].formOf(fields)];
        return submit(kinds[step.resource].create(set, id), { action: 'create', id, set });
      }
      case 'open form':
        return void openForms.set(step.resource, among(rowsOf(step.resource), step.row));
      case 'edit': {
        const row = openForms.get(step.resource) ?? among(rowsOf(step.resource), step.row);
        openForms.delete(step.resource);
        const values = typed(step.resource, step.place);
        return (
          row && edit(step.resource, row, Object.assign({}, ...step.fields.map((field) => values[field])))
        );
      }
      case 'delete': {
        const rows = rowsOf(step.resource);
        const row = among(rows, step.row);
        if (!row) return;
        const below = step.resource === 'departments' ? [...subtree(rows, row.id)].slice(1) : undefined;
        return remove(step.resource, row, below);
      }
      case 'undo': {
        const entry = among(tab.entries(), step.entry);
        return entry && discard(entry);
      }
      case 'decide': {
        const parked = tab.entries().filter((entry) => entry.parked);
        const entry = among(parked, step.entry);
        return entry && decide(entry, step.choice);
      }
    }
  }

  return { act, discard };
}
