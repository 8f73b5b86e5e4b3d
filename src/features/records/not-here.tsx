import { SearchX } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { Placeholder } from '@/ui/placeholder';
import { messages } from './messages';

export function NotHere() {
  const t = useText(messages);
  return <Placeholder icon={SearchX} heading="h1" title={t('notFound')} text={t('notFoundHint')} />;
}
