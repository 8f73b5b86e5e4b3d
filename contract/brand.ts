import * as z from 'zod/mini';
import type { IconFile } from './brand-basics';
import type { Endpoint } from './endpoint';
import { text } from './fields';
import { problem } from './problem';
import { basis } from './writes';

export const brandForm = z.object({
  name: text(40),
  nameEn: text(40),
  color: z.string().check(z.trim(), z.toUpperCase(), z.regex(/^(#[\dA-F]{6})?$/, problem('color'))),
  /** Empty removes the logo. Only `icons` sets another. */
  logo: text(40),
});
export type BrandForm = z.output<typeof brandForm>;

/** A new logo: each of its forms, as a PNG in Base64. */
export const brandIcons = z.object({
  'icon-192.png': z.string(),
  'icon-512.png': z.string(),
  'icon-maskable-512.png': z.string(),
  'apple-touch-icon.png': z.string(),
} satisfies Record<IconFile, unknown>);
export type BrandIcons = z.output<typeof brandIcons>;

export const brandApi = {
  /** Answers the brand as it now is, which anyone can also read from `brand.json`. */
  update: {
    method: 'PUT',
    path: '/brand',
    access: 'sys:config:update',
    feature: 'brand',
    body: z.extend(z.partial(brandForm), { icons: z.nullish(brandIcons), ...basis }),
    result: brandForm,
  },
} as const satisfies Record<string, Endpoint>;
