import { Button, chakra, Flex } from '@chakra-ui/react';
import { ChartBar, List } from 'lucide-react';
import { useText } from '@/i18n/messages';
import type { Filters } from '@/manage/view';
import { useIsPhone, useIsWide } from '@/preferences/screen';
import { summaryMessages } from './summary-messages';

/** Between a type's rows and their summary. The filters hold for both. */
export function SummarySwitch({ filters }: { filters: Filters }) {
  const t = useText(summaryMessages);
  const [phone, wide] = [useIsPhone(), useIsWide()];
  // A phone has it on a line of its own.
  const isRoomy = phone || wide;
  const button = (view: 'summary' | undefined, Icon: typeof List) => (
    <Button
      variant={filters.values.view === view ? 'subtle' : 'ghost'}
      title={t(view ?? 'list')}
      px={isRoomy ? '3' : '0'}
      aria-pressed={filters.values.view === view}
      onClick={() => filters.set({ view })}
    >
      <Icon />
      <chakra.span srOnly={!isRoomy}>{t(view ?? 'list')}</chakra.span>
    </Button>
  );
  return (
    <Flex role="group" aria-label={t('shownAs')} gap="0.5">
      {button(undefined, List)}
      {button('summary', ChartBar)}
    </Flex>
  );
}
