import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';

const routeRecord = z.object({
  path: z.string(),
  name: z.optional(z.string()),
  /** The name of a view, or `Layout` for a top-level directory. A nested directory may have none. */
  component: z.optional(z.string()),
  redirect: z.optional(z.string()),
  meta: z.optional(
    z.object({
      title: z.optional(z.string()),
      titleEn: z.optional(z.string()),
      icon: z.nullish(z.string()),
      hidden: z.optional(z.boolean()),
      affix: z.optional(z.boolean()),
      keepAlive: z.nullish(z.boolean()),
      alwaysShow: z.optional(z.boolean()),
      /** The query of the menu's link. */
      params: z.nullish(z.record(z.string(), z.string())),
    }),
  ),
  get children() {
    return z.optional(z.array(routeRecord));
  },
});
export type RouteRecord = z.output<typeof routeRecord>;

export const menuApi = {
  routes: { method: 'GET', path: '/menus/routes', access: 'signed-in', result: z.array(routeRecord) },
} as const satisfies Record<string, Endpoint>;
