import type { DateField } from '#contract/fields/date';
import { Fact } from '@/ui/text';
import { CalendarInput } from './calendar-input';
import type { Controls } from './controls';

export const dateControls: Controls<DateField, string> = {
  Input: (bound) => <CalendarInput {...bound} type="date" toText={String} toValue={String} />,
  Cell: ({ children }) => <Fact>{children}</Fact>,
};
