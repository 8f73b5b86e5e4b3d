import { chakra } from '@chakra-ui/react';
import { createContext } from 'react';
import { styled } from '@/ui/styled';

/** What the features tell the menu about their pages, by component name. */
export interface MenuNotes {
  unread: Readonly<Partial<Record<string, number>>>;
  /** Views that this server cannot serve, though its routes may name them. */
  unserved: readonly string[];
}

export const MenuNotesContext = createContext<MenuNotes>({ unread: {}, unserved: [] });

/** A device knows only so many messages, so a large count is a lower bound. */
export const roughly = (count: number) => (count > 99 ? '99+' : count);

/** On a button that has no room for a number. */
export const UnreadDot = styled('span', {
  base: {
    position: 'absolute',
    top: 'calc(50% - 0.75rem)',
    left: 'calc(50% + 0.25rem)',
    boxSize: '2',
    borderRadius: 'full',
    bg: 'danger.solid',
  },
});

export function UnreadCount({ count }: { count: number }) {
  return (
    <chakra.b
      minW="5"
      px="1.5"
      borderRadius="full"
      bg="danger.solid"
      color="white"
      fontSize="xs"
      fontWeight="medium"
      textAlign="center"
    >
      {roughly(count)}
    </chakra.b>
  );
}
