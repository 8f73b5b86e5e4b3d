import { chakra } from '@chakra-ui/react';
import { useMemo, useState } from 'react';
import type { LinkField } from '#contract/fields/link';
import type { Values } from '#contract/fields/values';
import { isTypeResource, keyOfResource, permissionOfType } from '#contract/records/names';
import { recordKinds } from '#contract/records/registry';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { recordAddress } from '@/manage/record-address';
import { useRegistry } from '@/manage/registry';
import { useFoundOnServer, withRest } from '@/manage/use-found-on-server';
import { useListPage, useRowsById } from '@/offline/list-hooks';
import type { Marked } from '@/offline/overlay';
import { type Listing, type ListQuery, matching } from '@/offline/select';
import { useCan } from '@/session/can';
import { hrefOf } from '@/ui/address';
import { SearchPicker } from '@/ui/search-picker';
import type { CellProps } from './controls';
import { messages } from './messages';
import { type RecordPickerProps, referenceControls } from './reference';

type Row = Marked<Values & { id: string }>;

/** How many matches a search offers. Typing another letter is quicker than scrolling past them. */
const mostOffered = 200;
/** Fewer from the server, since they may cross a slow link at each pause in typing. */
const mostAsked = 20;

/** A record of another list: one that the device has, made offline or not, or one that the server finds. */
function LinkPicker({
  field: { to },
  onChange,
  clearable,
  fallbackLabel,
  ...picker
}: RecordPickerProps<LinkField>) {
  const t = useText(messages);
  const shared = useText(common);
  const [typed, setTyped] = useState<string | null>(null);
  const collection = useRegistry().editables.find((one) => one.collection.resource === to)?.collection;
  const listing = useMemo(
    (): Listing<Row, ListQuery<Row>> => ({
      defaultOrder: { field: recordKinds.get(to)?.titleField ?? 'id', direction: 'ASC' },
      searched: (row) => collection?.searched(row) ?? [],
      filter: () => (row) => row.pending?.action !== 'delete',
    }),
    [to, collection],
  );
  const query = useMemo(() => ({ pageNum: 1, pageSize: mostOffered, keywords: typed ?? '' }), [typed]);
  const { page, opening } = useListPage(to, query, listing);
  const chosen = useRowsById<Row>(to, picker.value ? [picker.value] : []).rows?.get(picker.value ?? '');

  const rest = useFoundOnServer(collection ? [collection] : [], query.keywords, mostAsked)(to);
  // The device has no name for one that the server found.
  const [picked, setPicked] = useState<Row>();
  const named = chosen ?? (picked?.id === picker.value ? picked : undefined);

  // The last page stays until the next is there. Enter must not pick from it one that no longer matches.
  const matches = withRest<Row>(page?.list.filter(matching(query, listing)) ?? [], rest.page?.list);
  function note() {
    if (rest.isSearching) return shared('loading');
    const whole = rest.page ?? page;
    if (!whole) return opening ? shared('loading') : t('notOnDevice');
    if (whole.total > whole.list.length && whole.total > matches.length) return shared('moreOptions');
    return collection?.isPartlyKept && !rest.page ? t('partlyOnDevice') : undefined;
  }

  function pick(id: string) {
    setPicked(matches.find((row) => row.id === id));
    onChange(id);
  }

  return (
    <SearchPicker
      {...picker}
      typed={typed}
      onType={setTyped}
      found={matches.map((row) => ({ value: row.id, label: collection?.nameOf(row) ?? '' }))}
      note={note()}
      label={named ? collection?.nameOf(named) : (fallbackLabel ?? shared('unlisted'))}
      onChange={pick}
      onClear={clearable ? () => onChange(null) : undefined}
    />
  );
}

/** Leads to the record's page, for someone who may list its type. */
function Cell({ field: { to }, value, children }: CellProps<LinkField, string>) {
  const can = useCan();
  if (!isTypeResource(to) || !can(permissionOfType(keyOfResource(to), 'query'))) return children;
  return (
    <chakra.a
      href={hrefOf(recordAddress(keyOfResource(to), value))}
      color="primary.fg"
      textDecoration="underline"
    >
      {children}
    </chakra.a>
  );
}

export const linkControls = { ...referenceControls(LinkPicker), Cell };
