import { wallClock } from '#contract/fields/date';
import type { DateTimeField } from '#contract/fields/date-time';
import { Fact } from '@/ui/text';
import { CalendarInput } from './calendar-input';
import type { Controls } from './controls';

export const dateTimeControls: Controls<DateTimeField, string> = {
  Input: (bound) => (
    <CalendarInput
      {...bound}
      type="datetime-local"
      toText={(instant) => wallClock(new Date(instant))}
      toValue={(local) => new Date(local).toISOString()}
    />
  ),
  Cell: ({ children }) => <Fact>{children}</Fact>,
};
