import { Box, Button, type ButtonProps, chakra, Flex, Stack } from '@chakra-ui/react';
import { type ReactNode, useId } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { Card, Muted } from '@/ui/text';

/** Rows whose actions all need the server. */
export function Section({ title, children }: { title: string; children: ReactNode }) {
  const t = useText(common);
  const id = useId();
  return (
    <Stack as="section" aria-labelledby={id} gap="2">
      <Flex align="baseline" justify="space-between" gap="3">
        <chakra.h2 id={id} fontWeight="semibold">
          {title}
        </chakra.h2>
        {useIsOffline() && <Muted>{t('needsConnection')}</Muted>}
      </Flex>
      <Card py="0" css={{ '& > * + *': { borderTopWidth: '1px' } }}>
        {children}
      </Card>
    </Stack>
  );
}

interface RowProps {
  title: string;
  tag?: ReactNode;
  notes: readonly (string | false)[];
  warning?: string | false;
  children?: ReactNode;
}

export function Row({ title, tag, notes, warning, children }: RowProps) {
  return (
    <Flex align="center" gap="2" wrap="wrap" py="3">
      <Box flex="1" minW="10rem">
        <Flex align="center" gap="2" wrap="wrap">
          <chakra.h3 fontWeight="medium">{title}</chakra.h3>
          {tag}
        </Flex>
        {notes.map((note) => note && <Muted key={note}>{note}</Muted>)}
        {warning && (
          <Muted role="alert" color="warning.fg">
            {warning}
          </Muted>
        )}
      </Box>
      {children && <Flex gap="2">{children}</Flex>}
    </Flex>
  );
}

export function OnlineButton({ whyNot, ...props }: ButtonProps & { whyNot?: string | false }) {
  const t = useText(common);
  const offline = useIsOffline();
  return <Button {...props} {...disabledBy(whyNot || (offline && t('needsConnection')))} />;
}
