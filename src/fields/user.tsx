import { useMemo, useState } from 'react';
import type { UserField } from '#contract/fields/user';
import type { PersonName } from '#contract/options';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useListPage, useRowsById } from '@/offline/list-hooks';
import { type Listing, type ListQuery, matching } from '@/offline/select';
import { SearchPicker } from '@/ui/search-picker';
import { PersonPicker } from './person-picker';
import { type RecordPickerProps, referenceControls } from './reference';

type Query = ListQuery<PersonName> & { nearOnly: boolean };

/** How many matches a search offers. Typing another letter is quicker than scrolling past them. */
const mostOffered = 200;

const listing: Listing<PersonName, Query> = {
  defaultOrder: { field: 'nickname', direction: 'ASC' },
  searched: ({ nickname }) => [nickname],
  filter:
    ({ nearOnly }) =>
    ({ near }) =>
      near || !nearOnly,
  needsNoTotal: true,
};

/** One of the people whom a field of a record type offers, of whom the device knows only the name. */
function NamePicker({ field, ...props }: RecordPickerProps<UserField>) {
  const { onChange, clearable, fallbackLabel, ...picker } = props;
  const t = useText(common);
  const [typed, setTyped] = useState<string | null>(null);
  const nearOnly = field.among === 'department';
  const query = useMemo(
    () => ({ pageNum: 1, pageSize: mostOffered, keywords: typed ?? '', nearOnly }),
    [typed, nearOnly],
  );
  const { page, opening } = useListPage('people-names', query, listing);
  const chosen = useRowsById<PersonName>('people-names', picker.value ? [picker.value] : []).rows?.get(
    picker.value ?? '',
  );
  // The device has no such list before its first download, nor in the designer's preview of a first type.
  if (!page && !opening) return <PersonPicker {...props} />;

  // The last page stays until the next is there. Enter must not pick from it one who no longer matches.
  const matches = page?.list.filter(matching(query, listing)) ?? [];
  const note = page ? page.total > page.list.length && t('moreOptions') : t('loading');
  return (
    <SearchPicker
      {...picker}
      typed={typed}
      onType={setTyped}
      found={matches.map(({ id, nickname }) => ({ value: id, label: nickname }))}
      note={note || undefined}
      label={picker.value ? (chosen?.nickname ?? fallbackLabel ?? t('unlisted')) : undefined}
      onChange={onChange}
      onClear={clearable ? () => onChange(null) : undefined}
    />
  );
}

export const userControls = referenceControls<UserField>(({ field, ...picker }) =>
  field.among ? <NamePicker field={field} {...picker} /> : <PersonPicker {...picker} />,
);
