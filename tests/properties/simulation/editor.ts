import { v7 as uuid } from 'uuid';
import { subtree } from '#contract/tree';
import { findDictionary, isUnder, parentFrom } from '@/features/dictionaries/parent';
import { type Draft, draftFrom, draftOf, fixFor } from '@/manage/collection';
import { deleting } from '@/manage/saving/changes';
import { deleteAnyway, queueAll, queueEach, queueSave, settleEdit } from '@/manage/saving/queueing';
import { type Entry, type Fields, sameValue } from '@/offline/outbox/entry';
import { changesAfter, overlay } from '@/offline/overlay';
import type { Tab } from '../../support/device/device';
import type { Intents } from './intents';
import { kinds, type Resource } from './kinds';
import { among } from './script';
import type { Step } from './steps';

interface Stage {
  /** Those of the tab's device. */
  intents: Intents;
  resources: readonly Resource[];
  /** The records that are no part of the run, such as the two users themselves. */
  scenery: ReadonlySet<string>;
  roleId: string;
  /** The person at the device's other tab. */
  twin: () => ReturnType<typeof createEditor>;
}

/** The person at one tab. They act on what its screen shows, through the functions that the screens call. */
export function createEditor(tab: Tab, { intents, resources, scenery, roleId, twin }: Stage) {
  const openForms = new Map<Resource, ReturnType<typeof formOn>>();
  let lastTouched: { resource: Resource; id: string } | undefined;

  const rowsOf = (resource: Resource) => tab.shown(resource).filter(({ id }) => !scenery.has(id));
  /** A row on its way out offers no action. */
  const liveRows = (resource: Resource) =>
    rowsOf(resource).filter(({ pending }) => pending?.action !== 'delete');

  /** A record as the tab knows the server to have it, and whether the device has unsent changes to it. */
  function knowledgeOf(resource: Resource, id: string) {
    const { heads, confirmed } = tab.replica.store.getState();
    const saved = tab.shown(resource).flatMap((row) => ('saved' in row ? (row.saved ?? []) : row));
    const rows = overlay(
      saved,
      changesAfter(heads[resource]?.seen ?? 0, resource, { confirmed, entries: [] }),
    );
    const isPending = tab.entries().some(({ recordId }) => recordId === id);
    return { id, known: rows.find((row) => row.id === id) ?? {}, isPending };
  }

  /** What the items page takes for its dictionary, when it is opened by that one's link. */
  const itemsPageOf = ({ id, dictCode }) =>
    parentFrom(findDictionary(rowsOf('dictionaries'), { dictId: id, dictCode }));

  function contextOf(resource: Resource, row) {
    if (resource !== 'dictionary-items') return {};
    const dictionary = rowsOf('dictionaries').find(({ id }) => id === row.dictId);
    return dictionary ? itemsPageOf(dictionary) : { dictId: row.dictId, dictCode: row.dictCode };
  }

  const plainDraft = (resource: Resource, row) =>
    draftOf(kinds[resource].collection, row, contextOf(resource, row));

  function typed(resource: Resource, values: Fields, { fields, place = 0, common = false }) {
    const { fields: names, nowhere } = kinds[resource];
    const [fresh, detail] = [`${Date.now()}`, common ? `555000${place % 2}` : `${Date.now()}`];
    const all = {
      name: { [names.name]: fresh },
      detail: { [names.detail]: resource === 'notices' ? `<p>${detail}</p>` : detail },
      place: names.place && {
        [names.place]: among([...liveRows('departments'), undefined], place)?.id ?? nowhere,
      },
      status: 'status' in values && { status: 1 - values.status },
    };
    return Object.assign({}, ...fields.map((field) => all[field]));
  }

  /** A change that is turned down at once stays in its form, which this person then closes. */
  const closeIfTurnedDown = (intent) => (outcome) => {
    if (outcome.kind === 'parked' && !outcome.entry) intents.withdraw(intent);
  };

  function save(resource: Resource, draft: Draft, intent, set: Fields) {
    lastTouched = { resource, id: draft.id };
    const values = { ...draft.values, ...set };
    void queueSave(tab, kinds[resource].collection, { ...draft, values }).then(closeIfTurnedDown(intent));
  }

  function create(resource: Resource, { place, common }) {
    const { collection } = kinds[resource];
    const dictionary = resource === 'dictionary-items' ? among(liveRows('dictionaries'), place) : null;
    if (dictionary === undefined) return;
    const set = {
      ...collection.blank,
      ...(resource === 'users' && { username: `u${common ? place % 2 : Date.now()}`, roleIds: [roleId] }),
      ...typed(resource, {}, { fields: ['name', 'detail', 'place'], place, common }),
    };
    const draft = {
      id: uuid(),
      values: collection.blank,
      context: dictionary ? itemsPageOf(dictionary) : {},
    };
    const meant = dictionary ? { ...set, dictId: dictionary.id } : set;
    save(resource, draft, intents.note({ action: 'create', id: draft.id, set: meant }), set);
  }

  function formOn(resource: Resource, draft: Draft) {
    return { resource, draft, openedAt: Date.now(), knowledge: knowledgeOf(resource, draft.id) };
  }

  /** The form asks for a side in a conflict. This person settles those in the sync panel instead. */
  function openForm(resource: Resource, row) {
    if (!row || row.pending?.parked?.kind === 'conflict') return undefined;
    return formOn(resource, fixFor(row) ?? plainDraft(resource, row));
  }

  function saveForm({ resource, draft, openedAt, knowledge }, entered: Fields) {
    const set = Object.fromEntries(
      Object.entries(entered).filter(([field, value]) => !sameValue(value, draft.values[field])),
    );
    const isStale = openedAt !== Date.now();
    const intent = intents.note({
      action: 'update',
      set,
      ...knowledge,
      shown: isStale ? draft.values : undefined,
    });
    // Saving the form of a refused change asks for all that it shows, even if that was discarded meanwhile.
    if (draft.fixes && isStale) intents.allow(intent, { ...draft.values, ...draft.context }, draft.base);
    save(resource, draft, intent, set);
  }

  const edit = (form, typing) => form && saveForm(form, typed(form.resource, form.draft.values, typing));

  function setStatus(resource: Resource, picks: number[], status: 0 | 1) {
    const rows = liveRows(resource).filter((_, at, all) => picks.some((pick) => pick % all.length === at));
    if (resource === 'notices' || rows.length === 0) return;
    lastTouched = { resource, id: rows[0].id };
    const meant = rows.map((row) =>
      intents.note({
        action: 'update',
        set: row.status === status ? {} : { status },
        ...knowledgeOf(resource, row.id),
      }),
    );
    const drafts = rows.map((row) => plainDraft(resource, row));
    void queueEach(tab, kinds[resource].collection, drafts, () => ({ status })).then((outcomes) =>
      outcomes.forEach((outcome, at) => closeIfTurnedDown(meant[at])(outcome)),
    );
  }

  function descendantsOf(resource: Resource, row) {
    if (resource === 'departments') return [...subtree(rowsOf(resource), row.id)].slice(1);
    if (resource !== 'dictionaries') return undefined;
    return rowsOf('dictionary-items').flatMap((item) => (isUnder(item, parentFrom(row)) ? item.id : []));
  }

  function remove(resource: Resource, row) {
    const below = descendantsOf(resource, row);
    const intent = intents.note({ action: 'delete', below, ...knowledgeOf(resource, row.id) });
    intent.seen.push(row);
    const change = deleting(kinds[resource].collection, plainDraft(resource, row), below);
    void queueAll(tab, [change]).then(([outcome]) => closeIfTurnedDown(intent)(outcome));
  }

  async function discard(entry: Entry) {
    const queue = tab.entries();
    if (await tab.discard(entry)) intents.withdrawEntry(entry, queue);
  }

  function fix(entry: Entry, inBothTabs: boolean) {
    const resource = entry.resource as Resource;
    const form = formOn(resource, draftFrom(entry));
    const set = typed(resource, {}, { fields: ['detail'] });
    if (resource === 'users' && entry.action === 'create') set.username = `u${Date.now()}`;
    saveForm(form, set);
    if (inBothTabs) twin().saveForm(form, set);
  }

  /** A refused change has no sides to choose from, and is tried again. */
  function decide(entry: Entry, choice: string) {
    const { parked: conflict, resource } = entry;
    const { collection } = kinds[resource];
    if (choice === 'discard') return discard(entry);
    if (conflict?.kind !== 'conflict') return tab.retry(entry, 'en');
    const side = choice === 'theirs' && entry.action === 'update' ? 'theirs' : 'yours';
    intents.settle(entry.recordId, conflict, side);
    if (entry.action === 'delete') return void deleteAnyway(tab, collection, { entry, conflict });
    const choices = Object.fromEntries(conflict.conflicts.map((field) => [field, side]));
    return void settleEdit(tab, collection, { entry, conflict }, choices);
  }

  async function act(step: Step) {
    const resource = among(resources, step.resource ?? 0);
    const row = among(liveRows(resource), step.row ?? 0);
    switch (step.kind) {
      case 'create':
        return create(resource, step);
      case 'open form':
        return void openForms.set(resource, openForm(resource, row));
      case 'edit': {
        const form = openForms.get(resource) ?? openForm(resource, row);
        openForms.delete(resource);
        return edit(form, step.typing);
      }
      case 'edit again': {
        const again = lastTouched && liveRows(lastTouched.resource).find(({ id }) => id === lastTouched.id);
        return edit(openForm(lastTouched?.resource, again), step.typing);
      }
      case 'set status':
        return setStatus(resource, step.rows, step.status);
      case 'delete':
        return row && remove(resource, row);
      case 'undo': {
        const entry = among(tab.entries(), step.entry);
        return entry && discard(entry);
      }
      case 'fix': {
        const refused = tab
          .entries()
          .filter(({ parked, action }) => parked?.kind === 'refused' && action !== 'delete');
        const entry = among(refused, step.entry);
        return entry && fix(entry, step.inBothTabs);
      }
      case 'decide': {
        const parked = tab.entries().filter((entry) => entry.parked);
        const entry = among(parked, step.entry);
        return entry && decide(entry, step.choice);
      }
    }
  }

  return { act, discard, saveForm };
}
