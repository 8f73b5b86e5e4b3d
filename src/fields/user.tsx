import type { UserField } from '#contract/fields/user';
import type { PersonName } from '#contract/options';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import type { Listing, ListQuery } from '@/offline/select';
import { SearchPicker } from '@/ui/search-picker';
import { PersonPicker } from './person-picker';
import { type RecordPickerProps, referenceControls } from './reference';
import { useListSearch } from './use-list-search';

const everyone: Listing<PersonName, ListQuery<PersonName>> = {
  defaultOrder: { field: 'nickname', direction: 'ASC' },
  searched: ({ nickname }) => [nickname],
  filter: () => () => true,
  needsNoTotal: true,
};

const thoseNear: typeof everyone = { ...everyone, filter: () => (person) => person.near };

/** One of the people whom a field of a record type offers, of whom the device knows only the name. */
function NamePicker({ field, ...props }: RecordPickerProps<UserField>) {
  const { onChange, clearable, fallbackLabel, ...picker } = props;
  const t = useText(common);
  const listing = field.among === 'department' ? thoseNear : everyone;
  const { page, opening, matches, chosen, ...typing } = useListSearch('people-names', listing, picker.value);
  // The device has no such list before its first download, nor in the designer's preview of a first type.
  if (!page && !opening) return <PersonPicker {...props} />;

  const note = page ? page.total > page.list.length && t('moreOptions') : t('loading');
  return (
    <SearchPicker
      {...picker}
      {...typing}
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
