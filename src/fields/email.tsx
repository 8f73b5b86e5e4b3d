import type { EmailField } from '#contract/fields/email';
import { TextField } from '@/manage/fields';
import type { Controls } from './controls';
import { OutwardLink } from './outward-link';

/** An address may hold a question mark, which would start the mail's subject or copy it to someone else. */
const mailTo = (address: string) => `mailto:${address.split('@').map(encodeURIComponent).join('@')}`;

export const emailControls: Controls<EmailField, string> = {
  Input: (bound) => <TextField {...bound} inputMode="email" autoCapitalize="none" />,
  Cell: ({ value }) => <OutwardLink href={mailTo(value)}>{value}</OutwardLink>,
};
