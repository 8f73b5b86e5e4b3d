import { chakra } from '@chakra-ui/react';
import { type DragEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { Reader } from '#contract/fields/kind';
import { isEmpty, type Values } from '#contract/fields/values';
import { inSentence, say } from '#contract/language';
import type { ListFiles } from '#contract/sheets/list-files';
import { common } from '@/i18n/common';
import { useLanguage, useText } from '@/i18n/messages';
import { useDepartments } from '@/sync/options/departments';
import { refreshSnapshot, reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { useKeep, useRestored } from '@/ui/kept-state';
import { confirmDiscard, useUnsaved } from '@/ui/unsaved';
import type { IsOnOffer, ReadDraft } from './draft';
import { ImportBody } from './import-body';
import { ImportFooter } from './import-footer';
import { createImport } from './import-store';
import { type KeptImport, packImport, unpackImport } from './kept-import';
import { importMessages } from './messages';
import type { Report } from './send-file';
import { type FieldOptions, InputsOfList } from './value-input';

interface Props {
  files: ListFiles;
  /** The list's collection, which puts its values into words. */
  collection: { useReader: () => (options: { distinct: boolean }) => Reader };
  /** For each `:name` in the path of the list's calls. */
  params?: Record<string, string>;
  /** By field, the defaults that every file starts with. */
  defaults?: Values;
  options?: FieldOptions;
  /** A file to begin with, and what has been decided about it. */
  given?: ReadDraft;
  /** What remains to be done for new records. It is said wherever some may have been saved. */
  advice?: string | undefined;
  /** A button that goes on from here, by way of `leave`. It is the last step once an import has ended. */
  next?: (isLast: boolean, leave: (then: () => void) => void) => ReactNode;
  /** Rows may have been saved, even after the dialog was closed. There is no report if the server gave none. */
  onSaved?: (report: Report | undefined) => void;
  onClose: () => void;
}

/** A file dropped beside the zone would replace the console in its window. */
const ignore = (event: DragEvent) => event.preventDefault();

/** The function that it returns goes by the latest lists, however long it is kept. */
function useIsOnOffer(options: FieldOptions): IsOnOffer {
  const departments = useDepartments();
  const latest = useRef({ options, departments });
  useEffect(() => void (latest.current = { options, departments }));
  return ({ id, kind }, value) => {
    const offered = latest.current.options[id];
    if (offered) return offered.some((option) => option.value === value);
    const department = latest.current.departments.byId.get(String(value));
    return kind !== 'department' || (department !== undefined && department.status !== 0);
  };
}

export function ImportDrawer(props: Props) {
  const {
    files,
    collection,
    params = {},
    defaults = {},
    options = {},
    given,
    advice,
    next,
    onSaved,
    onClose,
  } = props;
  const t = useText(importMessages);
  const language = useLanguage();
  const name = inSentence(say(files.list.name, language));
  const reader = collection.useReader()({ distinct: true });
  const [into] = useState({ files, params });
  const isOnOffer = useIsOnOffer(options);
  const kept = useRestored<KeptImport>('import');
  const [store] = useState(() =>
    createImport({
      ...into,
      resumed: kept && unpackImport(kept),
      starting: Object.fromEntries(Object.entries(defaults).filter(([, value]) => !isEmpty(value))),
      isOnOffer,
      onSaved(report) {
        const makesDepartments = files.imported.some(({ kind }) => kind === 'department');
        for (const resource of new Set([files.list.resource, ...(makesDepartments ? ['departments'] : [])])) {
          refreshSnapshot(resource);
          void reloadAfter({ resource, context: {} });
        }
        onSaved?.(report);
      },
    }),
  );
  useKeep('import', () => packImport(store.state.getState()));
  const isWide = useStore(store.state, (state) => state.hasPreviewed);
  const isEdited = useStore(store.state, (state) => Boolean(state.isEdited));
  useUnsaved(isEdited);

  useEffect(() => {
    if (given && !store.state.getState().draft) store.begin(given);
  }, [store, given]);
  useEffect(() => {
    const { preview, work, failure, outcome } = store.state.getState();
    if (kept && !(preview ?? work ?? failure ?? outcome)) store.checkAgain();
  }, [store, kept]);
  useEffect(() => store.followLanguage(language), [store, language]);

  async function leave(then: () => void) {
    const { work, isConfirmed } = store.state.getState();
    if (work?.name === 'saving') {
      const answers = [{ value: 'close', label: common.t('close') }];
      if (await ask({ title: t('closeTitle'), body: [t('closeBody'), advice].join(' '), answers })) then();
      return;
    }
    // Or the import would begin behind the question.
    if (isConfirmed) store.cancel();
    if (isEdited && !(await confirmDiscard())) return;
    store.cancel();
    then();
  }
  const close = () => void leave(onClose);

  return (
    <Drawer title={t('title', { name })} width={isWide ? '76rem' : '40rem'} onClose={close}>
      <chakra.div display="contents" onDragOver={ignore} onDrop={ignore}>
        <InputsOfList value={{ reader, options }}>
          <ImportBody store={store} into={into} advice={advice} />
        </InputsOfList>
        <ImportFooter
          store={store}
          advice={advice}
          next={next && ((isLast) => next(isLast, (then) => void leave(then)))}
          onClose={close}
        />
      </chakra.div>
    </Drawer>
  );
}
