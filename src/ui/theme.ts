import { createSystem, defaultBaseConfig, defineConfig } from '@chakra-ui/react';
import { recipes, slotRecipes, textBox } from './recipes';
import { unspoken } from './unspoken';

// Chakra's own theme would cost the sign-in page 19 kB, most of it for components that are not used.

const tokens = <Value>(values: Record<string, Value>) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));

const shade = (light: string, dark: string) => ({ value: { _light: light, _dark: dark } });

const steps = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16];
const scale = tokens(Object.fromEntries(steps.map((step) => [step, `${step / 4}rem`])));

/** Every `fg` reaches 4.5:1 on its `subtle` and on the page; every `solid` does under white text. */
const colors = {
  bg: {
    DEFAULT: shade('#ffffff', '#13151b'),
    subtle: shade('#f8f9fb', '#0e1015'),
    muted: shade('#f1f3f6', '#20242d'),
    panel: shade('#ffffff', '#191c24'),
  },
  fg: {
    DEFAULT: shade('#151a26', '#e8eaf0'),
    muted: shade('#5d6679', '#9ba3b4'),
  },
  border: {
    DEFAULT: shade('#e5e8ee', '#272b35'),
    emphasized: shade('#d2d7e0', '#3a404d'),
  },
  // From the theme colour: see preferences/palette.ts.
  primary: tokens({
    DEFAULT: 'var(--primary-mark)',
    solid: 'var(--primary-solid)',
    fg: 'var(--primary-text)',
    subtle: 'var(--primary-subtle)',
  }),
  success: { fg: shade('#12733a', '#66d693'), subtle: shade('#e7f7ed', '#12291c') },
  warning: { fg: shade('#945000', '#f2bb62'), subtle: shade('#fdf2dc', '#302410') },
  danger: {
    solid: shade('#cc2b25', '#cc2b25'),
    fg: shade('#b9231e', '#ff958f'),
    subtle: shade('#fdeceb', '#381a1a'),
  },
  info: { fg: shade('#535c6e', '#aab2c2'), subtle: shade('#eef0f4', '#242833') },
};

export const config = defineConfig({
  // The build has put the reset into the style sheet, with all of global-styles.ts.
  preflight: false,
  cssVarsRoot: ':where(html)',
  theme: {
    breakpoints: { sm: '640px', lg: '992px', xl: '1200px' },
    keyframes: {
      fade: { from: { opacity: 0 } },
      'slide-in': { from: { opacity: 0, translate: 'var(--slide-from) 0' } },
      pulse: { '50%': { opacity: 0.45 } },
      spin: { to: { rotate: '360deg' } },
    },
    tokens: {
      spacing: scale,
      sizes: { ...scale, ...tokens({ full: '100%', control: 'var(--control)' }) },
      radii: tokens({ sm: '0.375rem', md: '0.5rem', full: '9999px' }),
      fonts: tokens({
        body: "var(--font, system-ui), system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
        mono: 'ui-monospace, Menlo, Consolas, monospace',
      }),
      fontSizes: tokens({
        xs: '0.75rem',
        sm: '0.8125rem',
        md: '0.875rem',
        lg: '1rem',
        xl: '1.375rem',
        '2xl': '1.75rem',
      }),
      fontWeights: tokens({ normal: 400, medium: 500, semibold: 600 }),
      zIndex: tokens({ modal: 2000, popover: 2100, toast: 2200 }),
    },
    semanticTokens: {
      colors,
      shadows: { lg: shade('0 8px 28px rgb(21 26 38 / 0.12)', '0 8px 28px rgb(0 0 0 / 0.5)') },
    },
    layerStyles: {
      textBox: { value: textBox },
      beforeSlash: { value: { _after: { ...unspoken('/'), ms: '1.5' } } },
      floating: {
        value: {
          bg: 'bg.panel',
          borderWidth: '1px',
          borderRadius: 'md',
          boxShadow: 'lg',
          animation: 'fade 100ms',
        },
      },
    },
    recipes,
    slotRecipes,
  },
});

export const system = createSystem(defaultBaseConfig, config);
