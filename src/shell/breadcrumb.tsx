import { chakra, Flex } from '@chakra-ui/react';
import { useLayoutEffect, useRef } from 'react';
import { useLanguage, useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { homePath, isPattern, titleOf, usePageTree } from '@/session/pages';
import { addressAt, hrefOf } from '@/ui/address';
import { useIsTitleInHeader } from '@/ui/header-title';
import { shellMessages } from './messages';
import type { TabView } from './tabs/tab-list';
import type { Tabs } from './tabs/use-tabs';

/** All that a phone shows of the breadcrumb. A title that does not fit is left to the page, and not cut. */
function PhoneTitle({ title }: { title: string }) {
  const box = useRef<HTMLLIElement>(null);
  const fits = useIsTitleInHeader();
  useLayoutEffect(() => {
    const [text, room] = [box.current, box.current?.parentElement];
    if (!text || !room) return undefined;
    /** The window's width when the title last did not fit. */
    let cutAt: number | undefined;
    const measure = () => {
      if (text.offsetWidth > room.offsetWidth) cutAt = innerWidth;
      // Once out it stays out, or the page would jump each time the sync pill grows and shrinks.
      useIsTitleInHeader.setState(cutAt !== innerWidth);
    };
    const observer = new ResizeObserver(measure);
    for (const element of [text, room]) observer.observe(element);
    measure();
    return () => {
      observer.disconnect();
      useIsTitleInHeader.setState(false);
    };
  }, [title]);
  return (
    <chakra.li
      ref={box}
      aria-current="page"
      flexShrink="0"
      fontWeight="medium"
      visibility={fits ? undefined : 'hidden'}
    >
      {title}
    </chakra.li>
  );
}

const pagesAbove = ({ page, inMenu }: TabView) => (inMenu === page ? page.trail : [...inMenu.trail, inMenu]);

export function Breadcrumb({ tabs }: { tabs: Tabs }) {
  const t = useText(shellMessages);
  const language = useLanguage();
  const home = usePageTree()
    .filter(({ path }) => path === homePath && path !== tabs.active?.path)
    .slice(0, 1);
  const phone = useIsPhone();
  const { active } = tabs;

  return (
    <chakra.nav aria-label={t('breadcrumb')} flex="1" minW="0">
      {active && (
        <Flex as="ol" gap="1.5" whiteSpace="nowrap" overflowX={phone ? 'clip' : undefined}>
          {[...home, ...pagesAbove(active)].map((page) => (
            <chakra.li key={page.key} hideBelow="lg" color="fg.muted" layerStyle="beforeSlash">
              {isPattern(page) ? (
                titleOf(page, language)
              ) : (
                <chakra.a href={hrefOf(addressAt({ path: page.path }))} _hover={{ color: 'fg' }}>
                  {titleOf(page, language)}
                </chakra.a>
              )}
            </chakra.li>
          ))}
          {phone ? (
            <PhoneTitle title={tabs.titleOf(active)} />
          ) : (
            <chakra.li aria-current="page" fontWeight="medium" truncate>
              {tabs.titleOf(active)}
            </chakra.li>
          )}
        </Flex>
      )}
    </chakra.nav>
  );
}
