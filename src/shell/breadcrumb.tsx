import { chakra, Flex } from '@chakra-ui/react';
import { useLanguage, useText } from '@/i18n/messages';
import { homePath, titleOf, usePageTree } from '@/session/pages';
import { unspoken } from '@/ui/unspoken';
import { shellMessages } from './messages';
import type { Tabs } from './tabs/use-tabs';

export function Breadcrumb({ tabs }: { tabs: Tabs }) {
  const t = useText(shellMessages);
  const language = useLanguage();
  const home = usePageTree()
    .filter(({ path }) => path === homePath && path !== tabs.active?.path)
    .slice(0, 1);
  const { active } = tabs;

  return (
    <chakra.nav aria-label={t('breadcrumb')} flex="1" minW="0">
      {active && (
        <Flex as="ol" gap="1.5" whiteSpace="nowrap">
          {[...home, ...active.page.trail].map((page) => (
            <chakra.li
              key={page.path}
              hideBelow="lg"
              color="fg.muted"
              _after={{ ...unspoken('/'), ms: '1.5' }}
            >
              <chakra.a href={`#${page.path}`} _hover={{ color: 'fg' }}>
                {titleOf(page, language)}
              </chakra.a>
            </chakra.li>
          ))}
          <chakra.li aria-current="page" fontWeight="medium" truncate>
            {tabs.titleOf(active)}
          </chakra.li>
        </Flex>
      )}
    </chakra.nav>
  );
}
