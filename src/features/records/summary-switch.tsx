import { Button, Flex } from '@chakra-ui/react';
import { ChartBar, List } from 'lucide-react';
import { useText } from '@/i18n/messages';
import type { Filters } from '@/manage/view';
import { summaryMessages } from './summary-messages';

/** Between a type's rows and their summary. The filters hold for both. */
export function SummarySwitch({ filters }: { filters: Filters }) {
  const t = useText(summaryMessages);
  const button = (view: 'summary' | undefined, Icon: typeof List) => (
    <Button
      variant={filters.values.view === view ? 'subtle' : 'ghost'}
      aria-pressed={filters.values.view === view}
      onClick={() => filters.set({ view })}
    >
      <Icon />
      {t(view ?? 'list')}
    </Button>
  );
  return (
    <Flex role="group" aria-label={t('shownAs')} gap="0.5">
      {button(undefined, List)}
      {button('summary', ChartBar)}
    </Flex>
  );
}
