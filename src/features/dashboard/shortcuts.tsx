import { chakra, Grid } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import { isExternal } from '#contract/menus';
import { flatten } from '#contract/tree';
import { useLanguage, useText } from '@/i18n/messages';
import { addressOfPage, homePath, isListed, titleOf, usePageTree } from '@/session/pages';
import { hrefOf } from '@/ui/address';
import { Card, Muted } from '@/ui/text';
import { messages } from './messages';

export function Shortcuts() {
  const t = useText(messages);
  const language = useLanguage();
  const pages = flatten(usePageTree()).filter(
    (page) => page.path !== homePath && !isExternal(page.path) && isListed(page),
  );
  if (pages.length === 0) return null;
  return (
    <section>
      <Muted as="h2" mb="2">
        {t('pages')}
      </Muted>
      <Grid templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', xl: 'repeat(4, minmax(0, 1fr))' }} gap="3">
        {pages.map((page) => (
          <Card
            key={page.path}
            asChild
            display="flex"
            alignItems="center"
            justifyContent="space-between"
            gap="2"
            fontWeight="medium"
            _hover={{ bg: 'bg.subtle' }}
          >
            <a href={hrefOf(addressOfPage(page))}>
              <chakra.span overflowWrap="anywhere">{titleOf(page, language)}</chakra.span>
              <ArrowRight />
            </a>
          </Card>
        ))}
      </Grid>
    </section>
  );
}
