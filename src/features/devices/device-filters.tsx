import * as z from 'zod/mini';
import { deviceKinds, deviceSorts, deviceStatuses } from '#contract/devices';
import { useText } from '@/i18n/messages';
import { ChoiceFilter } from '@/manage/filters';
import { type Filters, pagedParams, param } from '@/manage/view';
import { messages } from './messages';
import { useDeviceWords } from './words';

export const devicesView = {
  search: z.object({
    ...pagedParams(deviceSorts),
    status: param(z.enum(deviceStatuses)),
    kind: param(z.enum(deviceKinds)),
    silent: param(z.string().check(z.regex(/^[1-9]\d{0,2}$/))),
  }),
};

const silentDays = [1, 2, 3, 7, 14, 30];

export function DeviceFilters({ filters }: { filters: Filters<z.output<typeof devicesView.search>> }) {
  const t = useText(messages);
  const words = useDeviceWords();
  const { status, kind, silent } = filters.values;
  // A link may ask for any number of days.
  const days = [...new Set([...silentDays, Number(silent ?? 1)])].toSorted((a, b) => a - b);
  return (
    <>
      <ChoiceFilter
        label={t('status')}
        options={deviceStatuses.map((value) => ({ value, label: t(value) }))}
        value={status}
        onChange={(value) => filters.set({ status: value })}
      />
      <ChoiceFilter
        label={t('kind')}
        options={deviceKinds.map((value) => ({ value, label: t(value) }))}
        value={kind}
        onChange={(value) => filters.set({ kind: value })}
      />
      <ChoiceFilter
        label={t('silentFor')}
        options={days.map((one) => ({
          value: String(one),
          label: t('atLeast', { length: words.days(one) }),
        }))}
        value={silent}
        onChange={(value) => filters.set({ silent: value })}
      />
    </>
  );
}
