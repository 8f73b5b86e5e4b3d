import { styled } from '@/ui/styled';

export const sidebarBlue = '#1d2b4a';

/** The classic blue scheme gives the colours other values inside, so the menu need not know of it. */
export const Sidebar = styled('aside', {
  base: {
    display: 'flex',
    flexDirection: 'column',
    flexShrink: 0,
    bg: 'bg.subtle',
    color: 'fg',
    borderRightWidth: '1px',
    '.sidebar-color-blue &': {
      '--chakra-colors-bg-subtle': sidebarBlue,
      '--chakra-colors-bg-muted': '#2b3b60',
      '--chakra-colors-border': '#34456c',
      '--chakra-colors-fg': '#e9eef9',
      '--chakra-colors-fg-muted': '#a9b6d3',
      '--chakra-colors-primary': '#ffffff',
      '--chakra-colors-primary-fg': '#ffffff',
      '--chakra-colors-primary-subtle': 'var(--primary-solid)',
    },
  },
});
