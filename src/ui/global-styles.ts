import { createSystem, defaultBaseConfig } from '@chakra-ui/react';
import { defaultColor, paletteOf } from '@/preferences/palette';
import { config } from './theme';

const shades = paletteOf(defaultColor, 'light');

/** The theme with the styles of the whole page. Only the build uses it, which adds its CSS to base.css. */
export const systemWithGlobals = createSystem(defaultBaseConfig, config, {
  preflight: true,
  globalCss: {
    html: {
      // The height of a control: a finger needs 44 px.
      '--control': 'max(var(--control-size), var(--touch, 0px))',
      '@media (pointer: coarse)': { '--touch': '44px' },
      '--control-size': '2.125rem',
      '--row': '3.25rem',
      '&[data-size=small]': { fontSize: '93.75%', '--control-size': '1.875rem', '--row': '2.5rem' },
      '&[data-size=large]': { fontSize: '112.5%', '--control-size': '2.25rem', '--row': '3.5rem' },
      colorPalette: 'primary',
      // For the first form. The script then sets the shades of the user's own colour.
      '--primary-mark': shades['--primary-mark'],
      '--primary-solid': shades['--primary-solid'],
    },
    body: { color: 'fg', bg: 'bg', fontFamily: 'body', fontSize: 'md', lineHeight: 1.5 },
    '*, ::before, ::after': { borderColor: 'border' },
    ':focus-visible': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
    '::placeholder': { color: 'fg.muted' },
    '.lucide': { boxSize: '4', flexShrink: 0, strokeWidth: 1.75 },
    'input:is([type=checkbox], [type=radio])': {
      accentColor: 'primary.solid',
      boxSize: '4',
      cursor: 'pointer',
    },
    // The browser fills an empty one with a grey of its own, which is muddy on the dark theme.
    'input:is([type=checkbox]:not(:indeterminate), [type=radio]):not(:checked)': {
      appearance: 'none',
      flexShrink: 0,
      border: '1px solid {colors.fg.muted}',
      borderRadius: '3px',
      '&[type=radio]': { borderRadius: 'full' },
      '&:disabled': { opacity: 0.4 },
    },
  },
});
