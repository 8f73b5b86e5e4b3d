import type { Field } from '#contract/fields/kinds';
import { filterOf } from '#contract/fields/values';
import { say } from '#contract/language';
import type { List } from '#contract/records/list';
import { controlsOf } from '@/fields/kinds';
import { useLanguage } from '@/i18n/messages';
import { DayRange } from '@/manage/filters';
import type { Filters } from '@/manage/view';
import { dayParamsOf } from './day-params';

function FieldFilter({ field, filters }: { field: Field; filters: Filters }) {
  const label = say(field.label, useLanguage());
  const { id } = field;
  if (filterOf(field) === 'days') {
    const names = dayParamsOf(field);
    return (
      <DayRange
        label={label}
        days={{ from: filters.values[names.from], to: filters.values[names.to] }}
        onChange={(days) =>
          filters.set({
            ...('from' in days && { [names.from]: days.from }),
            ...('to' in days && { [names.to]: days.to }),
          })
        }
      />
    );
  }
  const { Filter } = controlsOf(field);
  if (!Filter || !filters.offers(id)) return null;
  return (
    <Filter
      field={field}
      label={label}
      value={filters.values[id]}
      onChange={(value) => filters.set({ [id]: value })}
    />
  );
}

/** A control for each filter of a described list. */
export const FieldFilters = ({ list, filters }: { list: Pick<List, 'filtered'>; filters: Filters }) =>
  list.filtered.map((field) => <FieldFilter key={field.id} field={field} filters={filters} />);
