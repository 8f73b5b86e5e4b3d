import type { OwnResource } from '#contract/own-module';
import type { Migration } from './db/schema';
import type { Route } from './http/route';
import type { MenuPage } from './modules/menus/pages';

/** The server's side of a team's own module. */
export interface OwnServer {
  resource: OwnResource;
  routes: Route[];
  /** They run after Outpost's own, in the order of their names. Add to them; never change one that has run. */
  migrations: Record<string, Migration>;
  /** Added to the menu once, and granted to ADMIN. From then on it is the administrators' to change. */
  page: MenuPage;
}
