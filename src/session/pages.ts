import type { Language } from '#contract/language';
import { isExternal, type RouteRecord } from '#contract/menus';
import { flatten } from '#contract/tree';
import { inLanguage } from '@/i18n/messages';
import { addressAt, type FixedPath } from '@/ui/address';
import type { Search } from '@/ui/tab';
import { useSession } from './session';

/** A route with its full path: a page, a directory or an external link. */
export interface PageNode extends Omit<RouteRecord, 'children' | 'meta'> {
  /** Unique in its tree, which the path is not: two links may have one address. */
  key: string;
  meta: NonNullable<RouteRecord['meta']>;
  children: PageNode[];
  /** The directories and pages above it, outermost first. */
  trail: PageNode[];
}

export const homePath = '/dashboard' satisfies FixedPath;

const hidden = (
  path: FixedPath | `/records/${string}`,
  component: string,
  title: string,
  titleEn: string,
): RouteRecord => ({
  path,
  component,
  meta: { title, titleEn, hidden: true },
});

/** The pages that every user has, whatever the server lists. */
const staticRoutes: RouteRecord[] = [
  {
    path: homePath,
    component: 'dashboard/index',
    meta: { title: '首页', titleEn: 'Home', icon: 'homepage', affix: true, keepAlive: true },
  },
  hidden('/profile', 'profile/index', '个人中心', 'Personal Center'),
  hidden('/my-notice', 'my-notice/index', '我的通知', 'My Notices'),
  // For someone who may add records of a type, but lacks its page in the menu.
  hidden('/records/:type', 'record/type', '记录', 'Records'),
  hidden('/records/:type/:id', 'record/index', '记录', 'Record'),
  hidden('/401', 'error/401', '无权访问', 'No access'),
  hidden('/404', 'error/404', '页面不存在', 'Page not found'),
];

export const isDirectory = ({ component, path }: PageNode) =>
  component ? component === 'Layout' : !isExternal(path);

/** A path with a `:name` segment is only a pattern, so no menu or directory can lead to it. */
export const isPattern = ({ path }: PageNode) => !isExternal(path) && path.includes('/:');

/** Whether a page or a link is offered in menus. A hidden directory hides what is in it; a hidden page only itself. */
export const isListed = (page: PageNode) =>
  !isDirectory(page) &&
  !isPattern(page) &&
  !page.meta.hidden &&
  !page.trail.some((above) => above.meta.hidden && isDirectory(above));

function toTree(routes: readonly RouteRecord[]) {
  const uses = new Map<string, number>();
  function toNode(route: RouteRecord, trail: PageNode[]): PageNode {
    const isWhole = route.path.startsWith('/') || isExternal(route.path);
    const path = isWhole ? route.path : `${trail.at(-1)?.path ?? ''}/${route.path}`.replaceAll('//', '/');
    const earlier = uses.get(path) ?? 0;
    uses.set(path, earlier + 1);
    const key = earlier > 0 ? `${earlier} ${path}` : path;
    const node: PageNode = { ...route, key, path, meta: route.meta ?? {}, children: [], trail };
    node.children = (route.children ?? []).map((child) => toNode(child, [...trail, node]));
    return node;
  }
  return routes.map((route) => toNode(route, []));
}

const trees = new WeakMap<readonly RouteRecord[], PageNode[]>();

/** The static pages, then the server's. */
export function pageTree(routes = useSession.getState().routes) {
  const tree = trees.get(routes) ?? toTree([...staticRoutes, ...routes]);
  trees.set(routes, tree);
  return tree;
}

export const usePageTree = () => pageTree(useSession((session) => session.routes));

/** Where a page of the menu opens: at its path, with the query that the menu gives it. */
export const addressOfPage = ({ path, meta }: PageNode) => addressAt({ path, search: meta.params });

const segmentsOf = (path: string) => path.split('/').filter(Boolean);

function paramsIn(pattern: string, path: string): Search | undefined {
  const [wanted, given] = [segmentsOf(pattern), segmentsOf(path)];
  if (wanted.length !== given.length) return undefined;
  const params: Record<string, string> = {};
  for (const [at, segment] of wanted.entries()) {
    if (segment === given[at]) continue;
    if (!segment.startsWith(':')) return undefined;
    params[segment.slice(1)] = given[at] ?? '';
  }
  return params;
}

/**
 * The page at a path, with the values of its `:name` segments. The one that spells out most of the path wins, and
 * then a page over a directory.
 */
export function findPage(tree: readonly PageNode[], path: string) {
  const matches = flatten(tree).flatMap((page) => {
    const params = isExternal(page.path) ? undefined : paramsIn(page.path, path);
    return params ? [{ page, params }] : [];
  });
  return matches.toSorted(
    (a, b) =>
      Object.keys(a.params).length - Object.keys(b.params).length ||
      Number(isDirectory(a.page)) - Number(isDirectory(b.page)),
  )[0];
}

/** The page that links to a view lead to, of all that show it. Other servers mark none as secondary. */
export function mainPageOf(tree: readonly PageNode[], components: readonly string[]) {
  const filters = ({ meta }: PageNode) => Object.keys(meta.params ?? {}).length;
  return flatten(tree)
    .filter(({ component = '' }) => components.includes(component))
    .toSorted(
      (a, b) => Number(a.meta.secondary ?? 0) - Number(b.meta.secondary ?? 0) || filters(a) - filters(b),
    )[0];
}

/** Where a directory leads: to its redirect if the user has that page, else to its first visible page. */
export function landingOf(tree: readonly PageNode[], directory: PageNode) {
  const { redirect, children } = directory;
  const found = redirect ? findPage(tree, redirect)?.page : undefined;
  // A redirect such as /report/7 fills in the pattern that it matches.
  const named = found && redirect && isPattern(found) ? { ...found, path: redirect } : found;
  const opens = (node?: PageNode) => node && !isDirectory(node) && !isExternal(node.path) && !isPattern(node);
  return opens(named) ? named : flatten(children).find((node) => opens(node) && !node.meta.hidden);
}

/** The titles with which other servers of this API start. They send no English. */
const usualTitles = new Map([
  ['系统管理', 'System'],
  ['用户管理', 'Users'],
  ['角色管理', 'Roles'],
  ['菜单管理', 'Menus'],
  ['部门管理', 'Departments'],
  ['字典管理', 'Dictionaries'],
  ['字典项', 'Dictionary items'],
  ['系统日志', 'Logs'],
  ['系统配置', 'Config'],
  ['通知公告', 'Notices'],
]);

export const titleOf = ({ meta: { title, titleEn }, path }: PageNode, language: Language) =>
  inLanguage(language, title ?? path, titleEn ?? usualTitles.get(title ?? ''));
