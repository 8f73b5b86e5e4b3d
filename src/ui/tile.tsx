import { styled } from './styled';

/** Radio buttons that look like one switch. Their dots are left to the keyboard and the screen reader. */
export const Tile = styled('label', {
  base: {
    position: 'relative',
    display: 'inline-flex',
    alignItems: 'center',
    justifyContent: 'center',
    minW: 'control',
    h: 'control',
    px: '2',
    borderRadius: 'md',
    color: 'fg.muted',
    whiteSpace: 'nowrap',
    _hover: { bg: 'bg.muted' },
    '& input[type=radio]': { position: 'absolute', inset: 0, boxSize: 'full', opacity: 0 },
    '&:has(:checked)': { bg: 'primary.subtle', color: 'primary.fg', fontWeight: 'medium' },
    '&:has(:focus-visible)': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
  },
});
