import { Box, chakra, Icon, Stack } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Muted } from './text';

interface Props {
  icon: LucideIcon;
  title: string;
  /** `h1` where it is the whole page. */
  heading?: 'h1' | 'h2';
  text?: string | undefined;
  /** The next step. */
  children?: ReactNode;
}

/** Stands where content would be, and says why it is not. */
export function Placeholder({ icon, title, heading, text, children }: Props) {
  return (
    <Stack align="center" gap="1" px="5" py="16" textAlign="center">
      <Box p="3" mb="2" borderRadius="full" bg="bg.muted" color="fg.muted">
        <Icon as={icon} display="block" boxSize="5" />
      </Box>
      <chakra.h2 as={heading} fontSize="lg" fontWeight="semibold">
        {title}
      </chakra.h2>
      {text && <Muted maxW="26rem">{text}</Muted>}
      {children && <Box mt="3">{children}</Box>}
    </Stack>
  );
}

export function Skeleton({ rows = 6 }: { rows?: number }) {
  const t = useText(common);
  return (
    // It fades in late, so that a quick answer shows no flash of grey.
    <Stack role="status" aria-label={t('loading')} gap="3" py="2" animation="fade 200ms 150ms backwards">
      {Array.from({ length: rows }, (_, row) => (
        <Box key={row} h="10" borderRadius="md" bg="bg.muted" animation="pulse 1.4s infinite" />
      ))}
    </Stack>
  );
}
