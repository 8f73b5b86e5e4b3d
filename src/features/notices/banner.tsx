import { Box, Button, chakra, Flex, Icon } from '@chakra-ui/react';
import { TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { highLevel, type MyNotice } from '#contract/notices';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { onLowScreen } from '@/preferences/screen';
import { addressOf, hrefOf } from '@/ui/address';
import { AboveDialogs } from './above-dialogs';
import { AcknowledgeButton, ackMessages } from './acknowledge';
import { linkToNotice, wordsIn } from './queries';

const excerptLength = 300;

/** The theme's colour would not show on red. */
const focusRing = { '& :focus-visible': { outlineColor: 'white', outlineOffset: '2px' } };

/** A phone on its side has no room for more than the title. */
const unlessLow = { [onLowScreen]: { display: 'none' } };

const byUrgency = (a: MyNotice, b: MyNotice) =>
  Number(b.level === highLevel) - Number(a.level === highLevel) ||
  Date.parse(b.publishTime ?? '') - Date.parse(a.publishTime ?? '');

/** Shows one notice at a time, so that many cannot bury the page. The next takes its place. */
export function Banner({ waiting }: { waiting: readonly MyNotice[] }) {
  const t = useText(ackMessages);
  const format = useFormat();
  const [notice, ...others] = waiting.toSorted(byUrgency);
  const html = notice?.content ?? '';
  const excerpt = useMemo(() => wordsIn(html).slice(0, excerptLength), [html]);
  if (!notice) return null;

  // The last banner goes, and would take the keyboard's place with it.
  const keepFocus = () => others.length === 0 && document.querySelector('main')?.focus();

  return (
    <Flex
      as="section"
      data-banner
      aria-label={t('region')}
      flexShrink="0"
      align="center"
      wrap="wrap"
      columnGap="4"
      rowGap="2.5"
      px="4"
      py="3"
      bg="danger.solid"
      color="white"
      css={focusRing}
    >
      <Flex flex="1000 1 18rem" minW="0" gap="3">
        <Icon as={TriangleAlert} boxSize="6" />
        <Box minW="0" overflowWrap="anywhere">
          <div role="alert" key={`${notice.id} ${notice.publishTime}`}>
            <chakra.p fontSize="lg" fontWeight="semibold">
              <chakra.span srOnly>{t('region')}: </chakra.span>
              {notice.title}
            </chakra.p>
            <chakra.p lineClamp="2" css={unlessLow}>
              {excerpt}
            </chakra.p>
          </div>
          <Flex align="center" wrap="wrap" columnGap="3" fontSize="sm">
            <chakra.p css={unlessLow}>
              {[notice.publisherName, notice.publishTime && format.moment(Date.parse(notice.publishTime))]
                .filter(Boolean)
                .join(' · ')}
            </chakra.p>
            {others.length > 0 && (
              <chakra.a
                href={hrefOf(addressOf('/my-notice', { awaitsAck: '1' }))}
                display="flex"
                alignItems="center"
                minH="max(1.5rem, var(--touch, 0px))"
                fontWeight="semibold"
                textDecoration="underline"
              >
                {t('more', { count: others.length })}
              </chakra.a>
            )}
          </Flex>
        </Box>
      </Flex>
      <Flex flex="1 0 auto" gap="3">
        <Button
          asChild
          flex="1 0 auto"
          h="12"
          px="5"
          fontSize="lg"
          borderColor="white"
          _hover={{ bg: 'rgb(0 0 0 / 0.15)' }}
        >
          <a href={hrefOf(linkToNotice(notice))}>{t('read')}</a>
        </Button>
        <AcknowledgeButton
          notice={notice}
          onPress={keepFocus}
          flex="3 0 auto"
          bg="white"
          color="danger.solid"
        />
      </Flex>
      <AboveDialogs title={notice.title} />
    </Flex>
  );
}
