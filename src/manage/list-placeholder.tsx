import { Button } from '@chakra-ui/react';
import { CircleAlert, CloudOff, Inbox, SearchX } from 'lucide-react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import type { Identified } from '@/offline/overlay';
import { errorText } from '@/session/error-text';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { Card } from '@/ui/text';
import { manageMessages } from './messages';
import type { List } from './use-list';
import type { Records } from './use-records';
import type { Filters } from './view';

interface Props<Form extends Fields, Row extends Form & Identified> {
  list: List<Row>;
  records: Records<Form, Row>;
  filters: Pick<Filters, 'active' | 'clear'>;
}

/** Why a list has no rows to show, and what to do next. */
export function ListPlaceholder<Form extends Fields, Row extends Form & Identified>({
  list,
  records,
  filters,
}: Props<Form, Row>) {
  const t = useText(manageMessages);
  const own = useText(records.collection.messages);
  const retry = <Button onClick={list.retry}>{common.t('retry')}</Button>;
  // Rows elsewhere but none here: the pager is about to step back to the last page.
  if (list.state === 'loading' || list.total > 0) return <Skeleton />;

  function reason() {
    if (list.state === 'absent')
      return (
        <Placeholder icon={CloudOff} title={t('absent')} text={t('absentHint')}>
          {retry}
        </Placeholder>
      );
    if (list.state === 'failed')
      return (
        <Placeholder icon={CircleAlert} title={t('failed')} text={errorText(list.error)}>
          {retry}
        </Placeholder>
      );
    if (!filters.active) {
      return (
        <Placeholder
          icon={Inbox}
          title={own('emptyTitle')}
          text={records.may.create ? own('emptyHint') : undefined}
        />
      );
    }
    return (
      <Placeholder icon={SearchX} title={t('noMatch')} text={t('noMatchHint')}>
        <Button onClick={() => filters.clear()}>{t('clearFilters')}</Button>
      </Placeholder>
    );
  }
  return <Card p="0">{reason()}</Card>;
}
