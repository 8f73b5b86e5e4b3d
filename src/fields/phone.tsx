import type { PhoneField } from '#contract/fields/phone';
import { TextField } from '@/manage/fields';
import type { Controls } from './controls';
import { OutwardLink } from './outward-link';

export const phoneControls: Controls<PhoneField, string> = {
  Input: (bound) => <TextField {...bound} type="tel" />,
  Cell: ({ value }) => <OutwardLink href={`tel:${value}`}>{value}</OutwardLink>,
};
