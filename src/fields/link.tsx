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
import type { Marked } from '@/offline/overlay';
import type { Listing, ListQuery } from '@/offline/select';
import { useCan } from '@/session/can';
import { hrefOf } from '@/ui/address';
import { SearchPicker } from '@/ui/search-picker';
import type { CellProps } from './controls';
import { messages } from './messages';
import { type RecordPickerProps, referenceControls } from './reference';
import { useListSearch } from './use-list-search';

type Row = Marked<Values & { id: string }>;

/** The server is asked for few matches, since they may cross a slow link at each pause in typing. */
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
  const collection = useRegistry().editables.find((one) => one.collection.resource === to)?.collection;
  const listing = useMemo(
    (): Listing<Row, ListQuery<Row>> => ({
      defaultOrder: { field: recordKinds.get(to)?.titleField ?? 'id', direction: 'ASC' },
      searched: (row) => collection?.searched(row) ?? [],
      filter: () => (row) => row.pending?.action !== 'delete',
    }),
    [to, collection],
  );
  const { page, opening, matches: kept, chosen, ...typing } = useListSearch(to, listing, picker.value);
  const rest = useFoundOnServer(collection ? [collection] : [], typing.typed ?? '', mostAsked)(to);
  // The device has no name for one that the server found.
  const [picked, setPicked] = useState<Row>();
  const named = chosen ?? (picked?.id === picker.value ? picked : undefined);

  const matches = withRest<Row>(kept, rest.page?.list);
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
      {...typing}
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
      // In a list, a louder link would be taken for the way into the row itself.
      textDecoration="underline"
      textDecorationColor="fg.muted"
      textUnderlineOffset="0.2em"
      _hover={{ color: 'primary.fg', textDecorationColor: 'currentColor' }}
    >
      {children}
    </chakra.a>
  );
}

export const linkControls = { ...referenceControls(LinkPicker), Cell };
