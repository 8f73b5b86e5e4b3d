import { Button, chakra, Flex, IconButton, Stack } from '@chakra-ui/react';
import { Bookmark, X } from 'lucide-react';
import { type FormEvent, useRef, useState } from 'react';
import { showError } from '@/actions/error-text';
import { own } from '@/api/own-storage';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { savedFiltersKey } from '@/session/saved-choices';
import { useMe } from '@/session/session';
import { Popover } from '@/ui/popover';
import { parseSearch, type Search, stringifySearch } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { manageMessages } from '../messages';
import type { Filters } from '../view';

interface Props {
  list: string;
  filters: Pick<Filters, 'chosen' | 'replace'>;
}

function Panel({ list, filters, close }: Props & { close: () => void }) {
  const t = useText(manageMessages);
  const storageKey = savedFiltersKey(useMe().userId, list);
  // Names and their queries, themselves as a query: no stored text can fail to parse.
  const [saved, setSaved] = useState(() => parseSearch(own.local.getItem(storageKey) ?? ''));
  const [name, setName] = useState('');
  const query = stringifySearch(filters.chosen);
  const panel = useRef<HTMLDivElement>(null);
  useSteadyRows(panel, Object.keys(saved));

  function store(next: Partial<Search>) {
    const text = stringifySearch(next);
    try {
      own.local.setItem(storageKey, text);
      setSaved(parseSearch(text));
    } catch (error) {
      showError(error);
    }
  }

  function add(event: FormEvent) {
    event.preventDefault();
    if (name.trim()) store({ ...saved, [name.trim()]: query });
    setName('');
  }

  function apply(stored: string) {
    filters.replace(parseSearch(stored));
    close();
  }

  return (
    <Stack ref={panel} gap="2">
      <ul>
        {Object.entries(saved).map(([label, stored]) => (
          <Flex as="li" key={label}>
            <Button
              variant={stored === query ? 'subtle' : 'ghost'}
              flex="1"
              minW="0"
              justifyContent="start"
              onClick={() => apply(stored)}
            >
              <chakra.span truncate>{label}</chakra.span>
            </Button>
            <IconButton
              variant="ghost"
              aria-label={t('forgetFilter', { name: label })}
              onClick={() => store({ ...saved, [label]: undefined })}
            >
              <X />
            </IconButton>
          </Flex>
        ))}
      </ul>
      {query ? (
        <chakra.form display="flex" gap="2" onSubmit={add}>
          <chakra.input
            layerStyle="textBox"
            required
            maxLength={40}
            aria-label={t('filterName')}
            placeholder={t('filterName')}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <Button type="submit">{t('save')}</Button>
        </chakra.form>
      ) : (
        <Muted>{t('nothingToSave')}</Muted>
      )}
    </Stack>
  );
}

/** Filters and a sort under a name, kept in this browser for this user. */
export function SavedFilters(props: Props) {
  const label = useText(manageMessages)('savedFilters');
  const phone = useIsPhone();
  return (
    <Popover
      label={label}
      width="18rem"
      align="end"
      trigger={
        <Button px={phone ? '3' : '0'} aria-label={label} title={label}>
          <Bookmark />
          {phone && label}
        </Button>
      }
    >
      {(close) => <Panel {...props} close={close} />}
    </Popover>
  );
}
