import type { Language } from '#contract/language';
import { isExternal, type RouteRecord } from '#contract/menus';
import { flatten } from '#contract/tree';
import { inLanguage } from '@/i18n/messages';
import type { Search } from '@/ui/tab';
import { useSession } from './session';

/** A route with its full path: a page, a directory or an external link. */
export interface PageNode extends Omit<RouteRecord, 'children' | 'meta'> {
  meta: NonNullable<RouteRecord['meta']>;
  children: PageNode[];
  /** The directories above it, outermost first. */
  trail: PageNode[];
}

export const homePath = '/dashboard';

const hidden = (path: string, component: string, title: string, titleEn: string): RouteRecord => ({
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
  hidden('/401', 'error/401', '无权访问', 'No access'),
  hidden('/404', 'error/404', '页面不存在', 'Page not found'),
];

export const isDirectory = ({ component, path }: PageNode) =>
  component ? component === 'Layout' : !isExternal(path);

function toNodes(routes: readonly RouteRecord[], trail: PageNode[]): PageNode[] {
  return routes.map((route) => {
    const isWhole = route.path.startsWith('/') || isExternal(route.path);
    const path = isWhole ? route.path : `${trail.at(-1)?.path ?? ''}/${route.path}`.replaceAll('//', '/');
    const node: PageNode = { ...route, path, meta: route.meta ?? {}, children: [], trail };
    node.children = toNodes(route.children ?? [], [...trail, node]);
    return node;
  });
}

const trees = new WeakMap<readonly RouteRecord[], PageNode[]>();

/** The static pages, then the server's. */
export function pageTree(routes = useSession.getState().routes) {
  const tree = trees.get(routes) ?? toNodes([...staticRoutes, ...routes], []);
  trees.set(routes, tree);
  return tree;
}

export const usePageTree = () => pageTree(useSession((session) => session.routes));

const segmentsOf = (path: string) => path.split('/').filter(Boolean);

function paramsIn(pattern: string, path: string): Search | undefined {
  const [wanted, given] = [segmentsOf(pattern), segmentsOf(path)];
  if (wanted.length !== given.length) return undefined;
  const params: Record<string, string> = {};
  for (const [at, segment] of wanted.entries()) {
    if (segment.startsWith(':')) params[segment.slice(1)] = given[at] ?? '';
    else if (segment !== given[at]) return undefined;
  }
  return params;
}

/** The page at a path, with the values of its `:name` segments. A page wins over a directory of the same path. */
export function findPage(tree: readonly PageNode[], path: string) {
  const matches = flatten(tree).flatMap((page) => {
    const params = isExternal(page.path) ? undefined : paramsIn(page.path, path);
    return params ? [{ page, params }] : [];
  });
  return matches.find(({ page }) => !isDirectory(page)) ?? matches[0];
}

/** Where a directory leads: to its redirect if the user has that page, else to its first visible page. */
export function landingOf(tree: readonly PageNode[], directory: PageNode) {
  const named = directory.redirect ? findPage(tree, directory.redirect)?.page : undefined;
  const isPage = (node?: PageNode) => node && !isDirectory(node) && !isExternal(node.path);
  return isPage(named)
    ? named
    : flatten(directory.children).find((node) => isPage(node) && !node.meta.hidden);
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
