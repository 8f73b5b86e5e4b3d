import { Button, Flex, IconButton, Stack } from '@chakra-ui/react';
import { ListFilter, Plus, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import type { Identified } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { useIsPhone } from '@/preferences/screen';
import { Page } from '@/ui/page';
import { useTab } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { useNow } from '@/ui/use-now';
import { manageMessages } from './messages';
import type { List } from './use-list';
import type { Records } from './use-records';
import type { Filters } from './view';

interface Props<Form extends Fields, Row extends Form & Identified> {
  subtitle: string;
  list: List<Row>;
  records: Records<Form, Row>;
  filters: Pick<Filters, 'active'>;
  /** The fields that a new record starts with. */
  preset?: Partial<Form>;
  search: ReactNode;
  /** The other filters. A phone shows them on request. */
  narrowing: ReactNode;
  /** A panel beside the list. */
  aside?: ReactNode;
  children: ReactNode;
}

function Age({ at }: { at: number }) {
  const t = useText(manageMessages);
  const ago = useFormat().ago(at, useNow());
  return ago ? t('storedAgo', { ago }) : t('storedJustNow');
}

export function ListPage<Form extends Fields, Row extends Form & Identified>(props: Props<Form, Row>) {
  const { subtitle, list, records, filters, preset, search, narrowing, aside, children } = props;
  const t = useText(manageMessages);
  const addLabel = useText(records.collection.messages)('create');
  const phone = useIsPhone();
  const offline = useIsOffline();
  const [filtersOpen, setFiltersOpen] = useState(false);

  const age = offline && list.at !== undefined && <Age at={list.at} />;
  const writing = {
    disabled: records.needsConnection,
    title: records.needsConnection ? common.t('needsConnection') : undefined,
  };
  const add = records.may.create && (
    <Button
      variant="solid"
      px={phone ? '0' : '3'}
      aria-label={addLabel}
      onClick={() => records.create(preset)}
      {...writing}
    >
      <Plus />
      {!phone && addLabel}
    </Button>
  );

  return (
    <Page
      title={useTab().title}
      subtitle={
        <>
          {subtitle} {!phone && age}
        </>
      }
      actions={!phone && add}
      compact={phone}
    >
      <Flex gap="5" align="start">
        {aside}
        <Stack flex="1" minW="0" gap="3">
          <Flex gap="2" wrap={{ sm: 'wrap' }}>
            {search}
            {phone ? (
              <>
                <IconButton
                  variant={filters.active ? 'subtle' : 'outline'}
                  aria-label={t('filters')}
                  aria-expanded={filtersOpen}
                  onClick={() => setFiltersOpen(!filtersOpen)}
                >
                  <ListFilter />
                </IconButton>
                {add}
              </>
            ) : (
              narrowing
            )}
          </Flex>
          {phone && filtersOpen && (
            <Flex gap="2" wrap="wrap">
              {narrowing}
            </Flex>
          )}
          {phone && age && <Muted>{age}</Muted>}
          {children}
          {records.ticked.size > 0 && (
            // It floats, so that ticking a box does not move the rows.
            <Flex position="sticky" bottom="4" alignSelf="center" gap="1" p="1.5" layerStyle="floating">
              <Button variant="subtle" colorPalette="danger" onClick={records.removeTicked} {...writing}>
                <Trash2 />
                {t('deleteSelected', { count: records.ticked.size })}
              </Button>
              <IconButton
                variant="ghost"
                aria-label={t('clearSelection')}
                onClick={() => records.untick([...records.ticked.keys()])}
              >
                <X />
              </IconButton>
            </Flex>
          )}
        </Stack>
      </Flex>
    </Page>
  );
}
