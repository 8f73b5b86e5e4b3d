import type { LongTextField as Field } from '#contract/fields/long-text';
import { LongTextField } from '@/manage/fields';
import { Muted } from '@/ui/text';
import type { Controls } from './controls';

export const longTextControls: Controls<Field, string> = {
  Input: LongTextField,
  Detail: ({ value }) => String(value),
  Cell: ({ value }) => (
    <Muted as="span" lineClamp={2}>
      {value}
    </Muted>
  ),
};
