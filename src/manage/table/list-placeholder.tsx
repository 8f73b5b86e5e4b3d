import { Button } from '@chakra-ui/react';
import { CircleAlert, CloudOff, Inbox, SearchX } from 'lucide-react';
import { errorText } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { Card } from '@/ui/text';
import { manageMessages } from '../messages';
import type { List } from '../use-list';
import type { Filters } from '../view';

interface Props {
  list: List<object>;
  filters: Pick<Filters, 'active' | 'clear'>;
  /** For a list that has no records at all. */
  title: string;
  hint: string | undefined;
}

/** Why a list has no rows to show, and what to do next. */
export function ListPlaceholder({ list, filters, title, hint }: Props) {
  const t = useText(manageMessages);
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
      return <Placeholder icon={Inbox} title={title} text={hint} />;
    }
    return (
      <Placeholder icon={SearchX} title={t('noMatch')} text={t('noMatchHint')}>
        <Button onClick={() => filters.clear()}>{t('clearFilters')}</Button>
      </Placeholder>
    );
  }
  return <Card p="0">{reason()}</Card>;
}
