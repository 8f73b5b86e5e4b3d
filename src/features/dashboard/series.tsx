import { chakra, Flex } from '@chakra-ui/react';
import { useText } from '@/i18n/messages';
import type { Day } from './days';
import { messages } from './messages';

/** They differ in stroke as well as in colour. */
export const series = [
  { key: 'visitors', color: 'var(--chakra-colors-primary)', dashed: false },
  { key: 'actions', color: 'var(--chakra-colors-fg-muted)', dashed: true },
] as const satisfies { key: keyof Day; color: string; dashed: boolean }[];

export function SeriesName({ line }: { line: (typeof series)[number] }) {
  const t = useText(messages);
  return (
    <Flex as="span" align="center" gap="1.5" color="fg.muted" fontSize="sm">
      <chakra.span
        w="3.5"
        borderTopWidth="2px"
        borderTopStyle={line.dashed ? 'dashed' : 'solid'}
        borderTopColor={line.color}
      />
      {t(line.key)}
    </Flex>
  );
}
