import { Button } from '@chakra-ui/react';
import { FilePlus, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { say } from '#contract/language';
import { filesOfType } from '#contract/sheets/list-files';
import { useLanguage, useText } from '@/i18n/messages';
import { ImportDialog } from '@/imports/import-dialog';
import { useRecordType } from '@/records/known-types';
import type { TypeCollection } from '@/records/type-collection';
import { useCan } from '@/session/can';
import { useKeptState } from '@/ui/kept-state';
import { Page } from '@/ui/page';
import { Placeholder } from '@/ui/placeholder';
import { useTab } from '@/ui/tab';
import { DraftList } from './draft-list';
import { messages } from './messages';
import { NotHere } from './not-here';
import { TypeList } from './type-list';
import { useRecordCalls } from './use-record-calls';
import { useTabTitle } from './use-tab-title';
import { OpeningCards } from './use-type-columns';
import { useTypeForm } from './use-type-form';

interface AddProps {
  collection: TypeCollection;
  /** Absent if they may not add either. */
  onAdd: (() => void) | undefined;
  drafts: ReactNode;
}

/** For someone who may not list the records. */
function AddOnly({ collection, onAdd, drafts }: AddProps) {
  const t = useText(messages);
  const own = useText(collection.messages);
  const { title, search, setSearch } = useTab();
  const startAdding = useEffectEvent(() => {
    setSearch({ add: undefined });
    onAdd?.();
  });
  useEffect(() => {
    if (search.add) startAdding();
  }, [search.add]);

  return (
    <Page title={title} subtitle={own('subtitle')}>
      {drafts}
      <Placeholder icon={FilePlus} title={t(onAdd ? 'addOnly' : 'nothingToDo')} text={t('addOnlyHint')}>
        {onAdd && (
          <Button variant="solid" onClick={onAdd}>
            <Plus />
            {own('create')}
          </Button>
        )}
      </Placeholder>
    </Page>
  );
}

/** Holds the forms and dialogs, which stay open while a new version of the type takes the list's place. */
function WithForms({ collection }: { collection: TypeCollection }) {
  const { type } = collection;
  const can = useCan();
  const forms = useTypeForm();
  const calls = useRecordCalls(collection);
  const importNow = () => ({ files: filesOfType(type), collection });
  const [importing, setImporting] = useKeptState<ReturnType<typeof importNow> | null, true>(
    'importing',
    null,
    { pack: () => true, unpack: importNow },
  );
  const startImport = () => setImporting(importNow());
  const drafts = !forms.isOpen && (
    <DraftList isListed={({ typeKey }) => typeKey === type.key} onOpen={forms.continueDraft} />
  );

  return (
    <>
      {can(type.access) ? (
        <OpeningCards>
          <TypeList key={type.version} {...{ collection, forms, calls, drafts }} onImport={startImport} />
        </OpeningCards>
      ) : (
        <AddOnly
          collection={collection}
          drafts={drafts}
          onAdd={calls.rights.holds('add') ? () => forms.create(collection) : undefined}
        />
      )}
      {forms.element}
      {calls.element}
      {importing && <ImportDialog {...importing} onClose={() => setImporting(null)} />}
    </>
  );
}

/** The page that the menu has for a record type. */
export function TypePage({ typeKey }: { typeKey: string }) {
  const collection = useRecordType(typeKey);
  return collection && <WithForms collection={collection} />;
}

function Unlisted({ collection }: { collection: TypeCollection }) {
  useTabTitle(say(collection.type.name, useLanguage()));
  return <WithForms collection={collection} />;
}

/** The same at `/records/{key}`, for a user whose menu has no page there. */
export function UnlistedTypePage() {
  const collection = useRecordType(useTab().path.split('/').at(-1) ?? '');
  return collection ? <Unlisted collection={collection} /> : <NotHere />;
}
