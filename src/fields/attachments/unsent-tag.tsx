import { useText } from '@/i18n/messages';
import { Tag } from '@/ui/tag';
import { messages } from './messages';
import type { KnownFile } from './use-file';

/** Marks a file of a saved record that only this device has. */
export function UnsentTag({ file: { held } }: { file: KnownFile }) {
  const t = useText(messages);
  if (!held?.record) return null;
  const isRefused = held.refusal !== undefined;
  return <Tag tone={isRefused ? 'danger' : 'warning'}>{t(isRefused ? 'refused' : 'notSentYet')}</Tag>;
}
