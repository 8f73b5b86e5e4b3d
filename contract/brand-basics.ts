// What the first screen and the worker need of the brand. The schemas are in brand.ts.
import type { Language } from './language';

/** The organisation's own name, logo and colour. What is empty or absent is the default. */
export interface Brand {
  name?: string;
  nameEn?: string;
  /** As #RRGGBB. */
  color?: string;
  /** Names this version of the logo. */
  logo?: string;
}

export const nameIn = ({ name, nameEn }: Brand, language: Language) =>
  (language === 'en' && nameEn) || name || nameEn || (language === 'en' ? 'Outpost' : '前哨管理台');

/** Beside the console's page. Like the icons it is public, and the build has the default one. */
export const brandFile = 'brand.json';

/** The logo's forms, by their addresses beside the console's page, with their sides in pixels. */
export const iconSides = {
  'icon-192.png': 192,
  'icon-512.png': 512,
  'icon-maskable-512.png': 512,
  'apple-touch-icon.png': 180,
} as const;

export type IconFile = keyof typeof iconSides;

/** Always the present logo, or the default one. */
export const logoFile: IconFile = 'icon-192.png';

export const manifestFile = 'manifest.webmanifest';

export const logoUrl = ({ logo }: Brand) => (logo ? `./${logoFile}?v=${logo}` : './icon.svg');
