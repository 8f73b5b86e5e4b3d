import { chakra } from '@chakra-ui/react';

/** The quieter line under a name or a title. */
export const Muted = chakra('p', { base: { color: 'fg.muted', fontSize: 'sm', overflowWrap: 'anywhere' } });

export const Code = chakra('span', { base: { fontFamily: 'mono', fontSize: 'sm' } });

export const Card = chakra('div', { base: { p: '4', borderWidth: '1px', borderRadius: 'md' } });

/** A number or a date in a table. */
export const Fact = chakra('span', { base: { color: 'fg.muted', whiteSpace: 'nowrap' } });
