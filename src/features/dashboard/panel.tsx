import { Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { CircleAlert, CloudOff, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { type Address, hrefOf } from '@/ui/address';
import { Skeleton } from '@/ui/placeholder';
import { styled } from '@/ui/styled';
import { Card, Muted } from '@/ui/text';
import { messages } from './messages';
import type { Answer } from './use-answer';

interface Props {
  title: string;
  /** When what it shows was read, if that is no longer current. */
  asOf?: number | undefined;
  /** Takes up the spare height of its column. */
  grows?: boolean;
  controls?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, grows, asOf, controls, children }: Props) {
  const t = useText(messages);
  const { moment } = useFormat();
  return (
    <Card
      as="section"
      aria-label={title}
      display="flex"
      flexDirection="column"
      gap="2"
      flexGrow={grows ? 1 : 0}
      pt="3"
      minW="0"
    >
      <Flex align="center" wrap="wrap" gap="2" minH="control">
        <Flex flex="1 0 auto" align="baseline" gap="2">
          <chakra.h2 fontWeight="semibold">{title}</chakra.h2>
          {asOf && <Muted>{t('asOf', { time: moment(asOf) })}</Muted>}
        </Flex>
        {controls}
      </Flex>
      {children}
    </Card>
  );
}

/** With `afresh` it clears the filters of a tab that is open, which a link otherwise keeps. */
export const PanelLink = ({ to, afresh, children }: { to: Address; afresh?: true; children: string }) => (
  <Button asChild variant="ghost" me="-2" px="2" fontSize="sm">
    <a href={hrefOf(to)} data-afresh={afresh}>
      {children}
    </a>
  </Button>
);

/** A row of a panel's list. */
export const Entry = styled('a', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '3',
    mx: '-2',
    p: '2',
    borderRadius: 'sm',
    '&[href]:hover': { bg: 'bg.muted' },
  },
});

export function Empty({
  icon: Icon,
  text,
  children,
}: {
  icon: LucideIcon;
  text: string;
  children?: ReactNode;
}) {
  return (
    <Stack flex="1" align="center" justify="center" gap="2" py="5" color="fg.muted">
      <Icon />
      <p>{text}</p>
      {children}
    </Stack>
  );
}

/** Stands in for an answer that has not come. */
export function Missing({ trouble, retry }: Omit<Answer<unknown>, 'read'>) {
  const t = useText(messages);
  if (!trouble) return <Skeleton rows={3} />;
  return (
    <Empty icon={trouble === 'absent' ? CloudOff : CircleAlert} text={t(trouble)}>
      <Button onClick={retry}>{common.t('retry')}</Button>
    </Empty>
  );
}
