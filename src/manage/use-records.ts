import { useState } from 'react';
import { v7 as uuid } from 'uuid';
import { client } from '@/api/client';
import { serverHas } from '@/api/features';
import type { Fields } from '@/offline/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import { showError } from '@/session/error-text';
import { pathOf } from './changes';
import { type Collection, type Draft, draftFrom, formFrom } from './collection';
import { confirmRemoval } from './confirm-removal';

interface Options<Row> {
  /** What the page's rows share that is not in their form. */
  context?: Fields;
  /** The ids of the records that would go with a deleted one. */
  descendantsOf?: (row: Row) => string[] | undefined;
}

/** What a page does with its rows: add, edit, select and delete them, as far as the user may. */
export function useRecords<Form extends Fields, Row extends Form & Identified>(
  collection: Collection<Form>,
  shown: readonly Marked<Row>[],
  { context = {}, descendantsOf }: Options<Row> = {},
) {
  const can = useCan();
  const offline = useIsOffline();
  const [draft, setDraft] = useState<Draft<Form> | null>(null);
  // Rows and not only ids, since a selection outlives paging and filtering.
  const [ticked, setTicked] = useState<ReadonlyMap<string, Row>>(new Map());

  const draftOf = (id: string, row: object): Draft<Form> => {
    const values = formFrom(collection, row);
    return { id, values, base: values, context };
  };

  async function edit(row: Marked<Row>) {
    if (row.pending?.parked && row.pending.action !== 'delete') return setDraft(draftFrom(row.pending));
    if (serverHas('full-rows')) return setDraft(draftOf(row.id, row));
    const { data } = await client.send({
      method: 'GET',
      path: pathOf(collection, collection.api.form, row.id, context),
    });
    setDraft(draftOf(row.id, data as object));
  }

  const untick = (ids: readonly string[]) =>
    setTicked((before) => new Map([...before].filter(([id]) => !ids.includes(id))));

  function remove(rows: readonly Row[]) {
    const doomed = rows.map((row) => ({ draft: draftOf(row.id, row), descendants: descendantsOf?.(row) }));
    confirmRemoval(collection, doomed).then(untick, showError);
  }

  return {
    collection,
    may: {
      create: can(collection.api.create.access),
      update: can(collection.api.update.access),
      delete: can(collection.api.remove.access),
    },
    /** Another vendor's server takes no queued writes. */
    needsConnection: offline && !serverHas('queued-writes'),

    draft,
    create: (preset?: Partial<Form>) =>
      setDraft({ id: uuid(), values: { ...collection.blank, ...preset }, context }),
    edit: (row: Marked<Row>) => void edit(row).catch(showError),
    closeForm: () => setDraft(null),

    ticked,
    tick: (rows: readonly Row[]) =>
      setTicked((before) => new Map([...before, ...rows.map((row) => [row.id, row] as const)])),
    untick,
    remove,
    removeTicked: () =>
      remove([...ticked.values()].map((row) => shown.find(({ id }) => id === row.id) ?? row)),
  };
}

export type Records<Form extends Fields, Row extends Form & Identified> = ReturnType<
  typeof useRecords<Form, Row>
>;
