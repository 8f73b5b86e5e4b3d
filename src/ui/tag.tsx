import type { ComponentProps } from 'react';
import { styled } from './styled';

export type Tone = 'primary' | 'success' | 'info' | 'warning' | 'danger';

const Pill = styled('span', {
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '1',
    flexShrink: 0,
    px: '2',
    py: '0.5',
    borderRadius: 'full',
    fontSize: 'xs',
    fontWeight: 'medium',
    whiteSpace: 'nowrap',
    '& svg': { boxSize: '3' },
    '&[data-tone=primary]': { bg: 'primary.subtle', color: 'primary.fg' },
    '&[data-tone=success]': { bg: 'success.subtle', color: 'success.fg' },
    '&[data-tone=info]': { bg: 'info.subtle', color: 'info.fg' },
    '&[data-tone=warning]': { bg: 'warning.subtle', color: 'warning.fg' },
    '&[data-tone=danger]': { bg: 'danger.subtle', color: 'danger.fg' },
  },
});

export const Tag = ({ tone, ...props }: ComponentProps<typeof Pill> & { tone?: Tone | undefined }) => (
  <Pill data-tone={tone} {...props} />
);
