import { type Colord, colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';

extend([a11y]);

export const defaultColor = '#4080FF';

/** The page, and the surface on which coloured text has the least contrast. */
export const surfaces = {
  light: { page: '#ffffff', muted: '#f1f3f6' },
  dark: { page: '#13151b', muted: '#20242d' },
};

function mix(color: Colord, other: string, share: number) {
  const [from, to] = [color.toRgb(), colord(other).toRgb()];
  const channel = (name: 'r' | 'g' | 'b') => Math.round(from[name] + (to[name] - from[name]) * share);
  return colord({ r: channel('r'), g: channel('g'), b: channel('b') });
}

/** The nearest shade of the same hue that has this contrast with each background. */
function legible(color: Colord, step: 'darken' | 'lighten', ratio: number, backgrounds: (Colord | string)[]) {
  const shadeAt = (percent: number) => colord(color[step](percent / 100).toHex());
  let percent = 0;
  while (percent < 100 && backgrounds.some((behind) => shadeAt(percent).contrast(behind) < ratio)) percent++;
  return shadeAt(percent);
}

/** A theme colour's shades, by the names of their CSS variables. Light ones fade towards the page. */
export function paletteOf(themeColor: string, mode: keyof typeof surfaces): Record<string, string> {
  const { page, muted } = surfaces[mode];
  const color = colord(themeColor);
  const light = (level: number) => mix(color, page, level / 10);
  const away = mode === 'dark' ? 'lighten' : 'darken';
  const subtle = light(mode === 'dark' ? 8 : 9);
  const shades = {
    '--primary': color,
    ...Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => [`--primary-light-${level}`, light(level)]),
    ),
    '--primary-dark-2': mix(color, '#000000', 0.2),
    '--primary-subtle': subtle,
    '--primary-mark': legible(color, away, 3, [muted, subtle]),
    '--primary-text': legible(color, away, 5, [muted, subtle]),
    '--primary-solid': legible(color, 'darken', 4.8, ['#ffffff']),
  };
  return Object.fromEntries(Object.entries(shades).map(([name, shade]) => [name, shade.toHex()]));
}
