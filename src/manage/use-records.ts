import { useState } from 'react';
import { flushSync } from 'react-dom';
import { v7 as uuid } from 'uuid';
import { showError } from '@/actions/error-text';
import { runAction } from '@/actions/run-action';
import { client } from '@/api/client';
import { serverHas } from '@/api/features';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useRowsById } from '@/offline/list-hooks';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { useKeptState } from '@/ui/kept-state';
import { useTab } from '@/ui/tab';
import { mayDrop } from '@/ui/unsaved';
import { type Collection, type Draft, draftOf, fixFor } from './collection';
import { manageMessages } from './messages';
import { pathOf } from './saving/changes';
import { splitProtected } from './saving/split-protected';
import { isQueued } from './saving/write';
import { useHistoryLink } from './use-history-link';

/** They arrive with the dialog that asks them, after a list's first download. */
const questions = () => import('./saving/bulk-actions');

type RowAction = 'update' | 'disable' | 'delete';

interface Options<Row> {
  /** What the page's rows share that is not in their form. */
  context?: Fields;
  /** The ids of the records that would go with a deleted one. */
  descendantsOf?: (row: Row) => string[] | undefined;
  /** Why the server would refuse this for a row, where that is known beforehand. */
  protects?: (action: RowAction, row: Row) => string | false;
  /** Likewise for a new one. */
  cannotAdd?: string | false;
  /** The device keeps only some of the rows, so one that it lacks may well exist. */
  isPartlyKept?: boolean;
}

/** What a page does with its rows: add, edit, select and delete them, as far as the user may. */
export function useRecords<Form extends Fields, Row extends Form & Identified>(
  collection: Collection<Form>,
  shown: readonly Marked<Row>[],
  { context = {}, descendantsOf, protects, cannotAdd = false, isPartlyKept }: Options<Row> = {},
) {
  const can = useCan();
  const offline = useIsOffline();
  const t = useText(manageMessages);
  const linkToHistory = useHistoryLink();
  const tab = useTab();
  const [draft, setDraft] = useKeptState<Draft<Form> | null>(`draft of ${collection.resource}`, null);
  // Rows and not only ids, since a selection outlives paging and filtering.
  const [ticked, setTicked] = useState<ReadonlyMap<string, Row>>(new Map());
  const tickedNow = useRowsById<Row>(collection.resource, [...ticked.keys()]).rows;
  // A record that was deleted, or that the user may no longer see, leaves the selection too.
  if (tickedNow && !isPartlyKept && [...ticked.keys()].some((id) => !tickedNow.has(id)))
    setTicked(new Map([...ticked].filter(([id]) => tickedNow.has(id))));

  /** A link can ask for a new record while the form of another is open. */
  async function create(preset?: Partial<Form>) {
    if (draft) {
      if (!(await mayDrop([tab.path]))) return;
      // A form takes its values as it mounts, so the open one has to go first.
      flushSync(() => setDraft(null));
    }
    setDraft({ id: uuid(), values: { ...collection.blank, ...collection.defaults?.(), ...preset }, context });
  }

  async function edit(row: Marked<Row>) {
    if (serverHas('full-rows')) return setDraft(fixFor<Form>(row) ?? draftOf(collection, row, context));
    const path = pathOf(collection, collection.api.form, row.id, context);
    await runAction(collection.messages.t('update'), async (options) => {
      const { data } = await client.send({ method: 'GET', path }, options);
      setDraft(draftOf(collection, { ...(data as object), id: row.id }, context));
    });
  }

  const untick = (ids: readonly string[]) =>
    setTicked((before) => new Map([...before].filter(([id]) => !ids.includes(id))));

  const split = (action: RowAction, rows: readonly Row[]) =>
    splitProtected(collection, rows, (row) => protects?.(action, row));

  function remove(rows: readonly Row[]) {
    const { allowed, leftOut } = split('delete', rows);
    const doomed = allowed.map((row) => ({
      draft: draftOf(collection, row, context),
      descendants: descendantsOf?.(row),
    }));
    questions()
      .then(({ confirmRemoval }) => confirmRemoval(collection, doomed, leftOut))
      .then(untick, showError);
  }

  function setStatus(rows: readonly Row[], status: 0 | 1) {
    const { allowed, leftOut } = split(status === 1 ? 'update' : 'disable', rows);
    const drafts = allowed.map((row) => draftOf(collection, row, context));
    questions()
      .then(({ confirmStatus }) => confirmStatus(collection, drafts, status, leftOut))
      .then(untick, showError);
  }

  /** As they are now: a colleague may have changed one since it was ticked and filtered out of view. */
  function tickedRows() {
    const latest = new Map(shown.map((row) => [row.id, row]));
    return [...ticked.values()].map((row) => tickedNow?.get(row.id) ?? latest.get(row.id) ?? row);
  }

  const blocked = offline && !isQueued(collection) && common.t('needsConnection');
  const mayUpdate = can(collection.api.update.access);

  return {
    collection,
    may: {
      create: can(collection.api.create.access),
      update: mayUpdate,
      delete: can(collection.api.remove.access),
      setStatus: mayUpdate && (collection.hasStatus ?? 'status' in collection.blank) && isQueued(collection),
    },
    /** Why nothing can be written just now. */
    blocked,
    whyNotAdd: cannotAdd || blocked,
    whyNot: (action: RowAction, row: Row) => protects?.(action, row) || blocked,
    historyOf: linkToHistory
      ? (row: Row) =>
          linkToHistory({ recordId: row.id, title: t('historyOf', { name: collection.nameOf(row) }) })
      : undefined,

    draft,
    create: (preset?: Partial<Form>): void => void create(preset),
    edit: (row: Marked<Row>) => void edit(row),
    closeForm: () => setDraft(null),

    ticked,
    tick: (rows: readonly Row[]) =>
      setTicked((before) => new Map([...before, ...rows.map((row) => [row.id, row] as const)])),
    untick,
    remove,
    tickedRows,
    removeTicked: () => remove(tickedRows()),
    setTickedStatus: (status: 0 | 1) => setStatus(tickedRows(), status),
  };
}

export type Records<Form extends Fields, Row extends Form & Identified> = ReturnType<
  typeof useRecords<Form, Row>
>;
