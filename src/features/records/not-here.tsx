import { Button } from '@chakra-ui/react';
import { SearchX } from 'lucide-react';
import { say } from '#contract/language';
import { useLanguage, useText } from '@/i18n/messages';
import { useLinkTo } from '@/manage/view';
import type { TypeCollection } from '@/records/type-collection';
import { hrefOf } from '@/ui/address';
import { Placeholder } from '@/ui/placeholder';
import { messages } from './messages';

function LinkToList({ collection: { view, type } }: { collection: TypeCollection }) {
  const t = useText(messages);
  const language = useLanguage();
  const list = useLinkTo(view)?.({});
  return (
    list && (
      <Button asChild>
        <a href={hrefOf(list)}>{t('toList', { name: say(type.name, language) })}</a>
      </Button>
    )
  );
}

/** With a `collection`, it leads on to that type's list. */
export function NotHere({ collection }: { collection?: TypeCollection }) {
  const t = useText(messages);
  return (
    <Placeholder icon={SearchX} heading="h1" title={t('notFound')} text={t('notFoundHint')}>
      {collection && <LinkToList collection={collection} />}
    </Placeholder>
  );
}
