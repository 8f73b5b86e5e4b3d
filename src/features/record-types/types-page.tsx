import { Box, Button, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CircleAlert, Shapes } from 'lucide-react';
import { useState } from 'react';
import { say } from '#contract/language';
import { type DesignedType, recordTypeApi } from '#contract/record-types';
import { changedKind, successorOf } from '#contract/records/successor';
import { keywordFilter } from '#contract/text/search';
import { errorText } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { SearchInput } from '@/manage/filters';
import { useIsPhone } from '@/preferences/screen';
import { useCan } from '@/session/can';
import { FormError } from '@/ui/field';
import { useKeptState } from '@/ui/kept-state';
import { Page } from '@/ui/page';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { useTab } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { currentFields, noText } from './changes';
import { Editor, type Start } from './editor';
import { Group } from './inputs';
import { typesQuery } from './reads';
import { SheetDrawer } from './sheet-drawer';
import { StartCards } from './start-cards';
import { startMessages } from './start-messages';
import { readTypeFile } from './type-file';
import { TypeList } from './type-list';

/** So many are found without a search. */
const mostAtAGlance = 8;

const keysOf = (types: readonly DesignedType[]) => types.map(({ definition }) => definition.key);

function Overview({ types, onStart }: { types: readonly DesignedType[]; onStart: (start: Start) => void }) {
  const t = useText(startMessages);
  const language = useLanguage();
  const { locale } = useFormat();
  const mayAdd = useCan()(recordTypeApi.create);
  const { keywords } = useTab().search;
  const [isChoosingSheet, setChoosingSheet] = useKeptState('choosing sheet', false);
  const [fileProblem, setFileProblem] = useState<string>();
  const nameOf = ({ definition }: DesignedType) => say(definition.name, language);
  const isArchived = ({ definition }: DesignedType) => Number(definition.archived ?? false);
  const found = types
    .filter(keywordFilter(keywords, ({ definition: { key, name } }) => [key, name.en ?? '', name.zh ?? '']))
    .toSorted((a, b) => isArchived(a) - isArchived(b) || nameOf(a).localeCompare(nameOf(b), locale));

  async function openFile(file: File) {
    const read = await readTypeFile(file);
    if ('problem' in read) return setFileProblem(read.problem);
    const saved = types.find(({ definition }) => definition.key === read.definition.key);
    if (!saved) return onStart(read);
    if (saved.coded) return setFileProblem(t('fileOfCoded', { name: nameOf(saved) }));
    const mistake = changedKind(saved.definition, read.definition);
    if (mistake)
      return setFileProblem(
        t('fileOfOtherKind', { name: nameOf(saved), mistake: say(mistake.wording, language) }),
      );
    toast('info', t('fileOfSaved', { name: nameOf(saved) }));
    onStart({ saved, definition: successorOf(saved.definition, read.definition) });
  }

  const copy = ({ definition }: DesignedType) =>
    onStart({
      definition: {
        ...definition,
        key: '',
        name: noText,
        archived: undefined,
        fields: currentFields(definition),
      },
    });

  return (
    <Stack gap="7">
      {found.length > 0 && (
        <TypeList
          label={t('plural')}
          types={found}
          onOpen={(saved) => onStart({ saved, definition: saved.definition })}
          onCopy={copy}
        />
      )}
      {found.length === 0 && types.length > 0 && <Muted>{common.t('noOptions')}</Muted>}
      {types.length === 0 && !mayAdd && <Placeholder icon={Shapes} title={t('emptyTitle')} />}
      {mayAdd && (
        <Group title={t(types.length > 0 ? 'newType' : 'firstType')} hint={t('startHint')}>
          <FormError>{fileProblem}</FormError>
          <StartCards
            keys={keysOf(types)}
            keysInUse={keysOf(types.filter((type) => !isArchived(type)))}
            onStart={onStart}
            onSheet={() => setChoosingSheet(true)}
            onFile={(file) => void openFile(file)}
          />
        </Group>
      )}
      {isChoosingSheet && <SheetDrawer onStart={onStart} onClose={() => setChoosingSheet(false)} />}
    </Stack>
  );
}

export function TypesPage() {
  const t = useText(startMessages);
  const { title, search, setSearch } = useTab();
  const phone = useIsPhone();
  const { data, error, refetch } = useQuery(typesQuery);
  // Saving a type changes the user's rights, which empties every query. The last answer serves until the next is there.
  const [types, setTypes] = useState(data?.data);
  if (data && data.data !== types) setTypes(data.data);
  const [start, setStart] = useKeptState<Start | undefined>('start', undefined, {
    // The editor keeps the spreadsheet.
    pack: ({ source: _source, ...rest }) => rest,
  });

  // The address names the open type. A change to it opens one, but never closes an editor that may hold work.
  const [followed, setFollowed] = useState<string>();
  if (types && search.type !== followed) {
    setFollowed(search.type);
    const saved = types.find(({ definition }) => definition.key === search.type);
    if (saved && !start) setStart({ saved, definition: saved.definition });
  }

  function open(next: Start) {
    setStart(next);
    setSearch({ type: next.saved?.definition.key });
  }

  function close() {
    setStart(undefined);
    setSearch({ type: undefined });
    void refetch();
  }

  if (start && types) return <Editor start={start} types={types} onClose={close} />;
  return (
    <Page title={title} subtitle={t('subtitle')} compact={phone}>
      {(search.keywords !== undefined || (types?.length ?? 0) > mostAtAGlance) && (
        <Box mb="3">
          <SearchInput
            label={t('search')}
            value={search.keywords ?? ''}
            onChange={(keywords) => setSearch({ keywords })}
          />
        </Box>
      )}
      {types && <Overview types={types} onStart={open} />}
      {!types && !error && <Skeleton rows={3} />}
      {!types && error && (
        <Placeholder icon={CircleAlert} title={t('notLoaded')} text={errorText(error)}>
          <Button onClick={() => void refetch()}>{common.t('retry')}</Button>
        </Placeholder>
      )}
    </Page>
  );
}
