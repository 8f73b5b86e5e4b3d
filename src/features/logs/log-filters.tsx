import { Box, Button } from '@chakra-ui/react';
import { X } from 'lucide-react';
import type * as z from 'zod/mini';
import { say } from '#contract/language';
import { recordKinds } from '#contract/records/registry';
import { useLanguage, useText } from '@/i18n/messages';
import { ChoiceFilter, DayRangeFilter, SearchInput } from '@/manage/filters';
import type { Filters } from '@/manage/view';
import { messages } from './messages';
import type { logsView } from './queries';

export function LogFilters({
  filters,
}: {
  filters: Filters<z.output<typeof logsView.search> & { title?: string | undefined }>;
}) {
  const t = useText(messages);
  const language = useLanguage();
  const { values } = filters;
  const modules = recordKinds
    .all()
    .map(({ resource, name }) => ({ value: resource, label: say(name, language) }));
  const outcomes = (['success', 'failure'] as const).map((value) => ({ value, label: t(value) }));

  return (
    <>
      {filters.offers('operator') && (
        <Box w={{ base: 'full', sm: '9rem' }}>
          <SearchInput
            label={t('operator')}
            maxLength={64}
            value={values.operator ?? ''}
            onChange={(operator) => filters.set({ operator })}
          />
        </Box>
      )}
      {filters.offers('module') && (
        <ChoiceFilter
          label={t('module')}
          options={modules}
          value={values.module}
          onChange={(module) => filters.set({ module })}
        />
      )}
      {filters.offers('outcome') && (
        <ChoiceFilter
          label={t('outcome')}
          options={outcomes}
          value={values.outcome}
          onChange={(outcome) => filters.set({ outcome })}
        />
      )}
      <DayRangeFilter filters={filters} label={t('createTime')} />
      {values.recordId && (
        <Button
          variant="subtle"
          title={t('allRecords')}
          onClick={() => filters.set({ recordId: undefined, title: undefined })}
        >
          {t('oneRecord')}
          <X />
        </Button>
      )}
    </>
  );
}
