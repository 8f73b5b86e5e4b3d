import { type Menu, type MenuForm, menuTypes } from '#contract/menus';
import { builtInView } from '#contract/views';
import { componentOf, type MenuPage } from './pages';

/** The pages of a team's own modules. */
export type OwnPages = readonly MenuPage[];

/** The page that the server made for a view, be it a built-in one or that of a team's module. */
const firstPageOf = (component: string, ownPages: OwnPages) =>
  builtInView(component) ?? ownPages.find((page) => componentOf(page) === component);

/** The permission that a page's view needs, if the page does not give it. */
export function missingPerm({ component, perm }: MenuForm, ownPages: OwnPages) {
  const needed = firstPageOf(component, ownPages)?.perm;
  return needed === perm ? undefined : needed;
}

/** Of several pages on one view, all but the main one: the server's own, or else the oldest that filters nothing. */
export function secondaryPages(menus: readonly Menu[], ownPages: OwnPages) {
  const isFirstPage = ({ component, routeName }: Menu) =>
    firstPageOf(component, ownPages)?.routeName === routeName;
  const pages = menus
    .filter(({ type }) => type === menuTypes.page)
    .toSorted(
      (a, b) =>
        Number(isFirstPage(b)) - Number(isFirstPage(a)) ||
        a.params.length - b.params.length ||
        Date.parse(a.createTime) - Date.parse(b.createTime),
    );
  return pages.filter((page) => page !== pages.find(({ component }) => component === page.component));
}
