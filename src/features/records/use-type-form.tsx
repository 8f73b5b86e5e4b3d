import { useEffect, useEffectEvent } from 'react';
import { v7 as uuid } from 'uuid';
import type { Values } from '#contract/fields/values';
import type { VersionedType } from '#contract/records/definition';
import type { RecordRow } from '#contract/records/record-api';
import { recordTypeOf } from '#contract/records/record-type';
import { showError } from '@/actions/error-text';
import { type Draft, draftOf, fixFor, formFrom } from '@/manage/collection';
import { syncer } from '@/offline/device';
import type { Marked } from '@/offline/overlay';
import { listDrafts, type StoredDraft } from '@/records/drafts';
import { typeByKey } from '@/records/known-types';
import { type TypeCollection, typeCollection } from '@/records/type-collection';
import { TypeForm, type TypeFormProps } from '@/records/type-form';
import { useKeptState } from '@/ui/kept-state';
import { useTab } from '@/ui/tab';
import { mayDrop } from '@/ui/unsaved';
import { DraftList } from './draft-list';

type Opened = Pick<TypeFormProps, 'collection' | 'draft' | 'typed' | 'needed'>;

const findDraft = async (id: string) => (await listDrafts()).find((draft) => draft.id === id);

const inVersion = (latest: TypeCollection, typedIn: VersionedType) =>
  typedIn.version < latest.version ? typeCollection(recordTypeOf(typedIn), latest.messages) : latest;

const packing = {
  pack: ({ collection: { type }, ...rest }: Opened) => ({
    ...rest,
    typedIn: { definition: type.definition, version: type.version },
  }),
  unpack({ typedIn, ...rest }: Omit<Opened, 'collection'> & { typedIn: VersionedType }) {
    const latest = typeByKey(typedIn.definition.key);
    return latest && { ...rest, collection: inVersion(latest, typedIn) };
  },
};

/** A stored draft in the form that it was typed in. The page may have ended just after saving a new record, which is then edited. */
async function resumed(latest: TypeCollection, stored: StoredDraft): Promise<Opened> {
  const { id, values, base, typedIn } = stored;
  const collection = inVersion(latest, typedIn);
  const [row] = await syncer().lists.find<RecordRow>(collection.resource, { ids: new Set([id]) });
  const start = base ?? (row && formFrom(collection, row));
  const draft: Draft = {
    id,
    values: start ?? collection.blank,
    base: start,
    context: {},
    names: row?.names,
    attachments: row?.attachments,
  };
  return { collection, draft, typed: formFrom(collection, values) };
}

export type TypeForms = ReturnType<typeof useTypeForm>;

/**
 * Opens the forms of records on a page, which renders `element`. A form keeps the version of the type that it opened
 * with. Its record's id goes into the tab's address as `draft`, so that it comes back if the page is ended.
 */
export function useTypeForm() {
  const { path, search, setSearch } = useTab();
  const [opened, setOpened] = useKeptState('record form', undefined as Opened | undefined, packing);

  async function open(next: Opened | Promise<Opened>) {
    if (opened && !(await mayDrop([path]))) return;
    const form = await next;
    setOpened(form);
    setSearch({ draft: form.draft.id });
  }

  function close() {
    setOpened(undefined);
    setSearch({ draft: undefined });
  }

  async function resume(stored: StoredDraft | undefined) {
    const collection = stored && typeByKey(stored.typeKey);
    if (collection) await open(resumed(collection, stored));
    else setSearch({ draft: opened?.draft.id });
  }

  const followAddress = useEffectEvent((id: string) => {
    if (id !== opened?.draft.id) findDraft(id).then(resume).catch(showError);
  });
  useEffect(() => {
    if (search.draft) followAddress(search.draft);
  }, [search.draft]);

  async function edit(collection: TypeCollection, row: Marked<RecordRow>, needed?: readonly string[]) {
    const fix = fixFor(row);
    const stored = fix ? undefined : await findDraft(row.id);
    const form = stored
      ? await resumed(collection, stored)
      : { collection, draft: fix ?? draftOf(collection, row) };
    await open({ ...form, needed });
  }

  const continueDraft = (stored: StoredDraft) => void resume(stored).catch(showError);
  const isOtherNew = ({ id, typeKey, base }: StoredDraft) =>
    !base && typeKey === opened?.collection.type.key && id !== opened.draft.id;

  return {
    isOpen: Boolean(opened),
    create(collection: TypeCollection, preset?: Values) {
      const values = { ...collection.blank, ...collection.defaults?.(), ...preset };
      open({ collection, draft: { id: uuid(), values, context: {} } }).catch(showError);
    },
    /** `needed` names the fields that a step is waiting for. */
    edit: (collection: TypeCollection, row: Marked<RecordRow>, needed?: readonly string[]) =>
      void edit(collection, row, needed).catch(showError),
    continueDraft,
    element: opened && (
      <TypeForm
        key={opened.draft.id}
        {...opened}
        intro={!opened.draft.base && <DraftList isListed={isOtherNew} onOpen={continueDraft} />}
        onClose={close}
      />
    ),
  };
}
