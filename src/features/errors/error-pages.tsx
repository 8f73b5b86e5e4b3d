import { Button } from '@chakra-ui/react';
import { Compass, Lock, type LucideIcon } from 'lucide-react';
import { defineMessages, useText } from '@/i18n/messages';
import { homePath } from '@/session/pages';
import { addressOf, hrefOf } from '@/ui/address';
import { Placeholder } from '@/ui/placeholder';

const messages = defineMessages('errors', {
  forbidden: ['You have no access to this page', '你无权访问此页面'],
  forbiddenHint: [
    'If you need it, ask an administrator to add it to your role.',
    '如有需要，请联系管理员为你的角色授权。',
  ],
  notFound: ['There is no such page', '页面不存在'],
  notFoundHint: [
    'The link may be wrong, or the page may not be part of your role.',
    '链接可能有误，或你的角色不包含此页面。',
  ],
  home: ['Go to Home', '返回首页'],
});

function ErrorPage({ icon, kind }: { icon: LucideIcon; kind: 'forbidden' | 'notFound' }) {
  const t = useText(messages);
  return (
    <Placeholder icon={icon} heading="h1" title={t(kind)} text={t(`${kind}Hint`)}>
      <Button asChild variant="solid">
        <a href={hrefOf(addressOf(homePath))}>{t('home')}</a>
      </Button>
    </Placeholder>
  );
}

export const ForbiddenPage = () => <ErrorPage icon={Lock} kind="forbidden" />;
export const NotFoundPage = () => <ErrorPage icon={Compass} kind="notFound" />;
