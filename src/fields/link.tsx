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

/** One of the records that the device has of another list, those made offline too. */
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

  // The last page stays until the next is there. Enter must not pick from it one that no longer matches.
  const matches = page?.list.filter(matching(query, listing)) ?? [];
  function note() {
    if (!page) return opening ? shared('loading') : t('notOnDevice');
    return page.total > page.list.length ? shared('moreOptions') : undefined;
  }

  return (
    <SearchPicker
      {...picker}
      typed={typed}
      onType={setTyped}
      found={matches.map((row) => ({ value: row.id, label: collection?.nameOf(row) ?? '' }))}
      note={note()}
      label={chosen ? collection?.nameOf(chosen) : (fallbackLabel ?? shared('unlisted'))}
      onChange={onChange}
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
