import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  redirect,
  type RouterHistory,
} from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { credentials } from '@/api/client';
import type { myNoticesView } from '@/features/notices/queries';
import type { SearchOf } from '@/manage/view';
import type { Place } from '@/shell/tabs/tab-list';
import { lazyView } from '@/ui/lazy-view';
import { parseSearch, stringifySearch } from '@/ui/tab';
import { failStart, NotStarted } from './not-started';

export const LoginPage = lazyView(async () => (await import('@/features/login/login-page')).LoginPage);
const Console = lazyView<{ here: Place | undefined }>(async () => (await import('./console')).Console);

const root = createRootRoute({
  beforeLoad({ matches }): void {
    // A path that cannot be decoded, such as /%E0%A4%A, matches not even the catch-all route.
    if (matches.length === 1) throw redirect({ to: '/404', replace: true });
  },
});

const login = createRoute({
  getParentRoute: () => root,
  path: '/login',
  component: () => <LoginPage />,
  validateSearch: (search: { redirect?: string | undefined }) => search,
  async beforeLoad(): Promise<void> {
    if (credentials.current()) throw redirect({ to: '/', replace: true });
    await LoginPage.preload().catch(failStart);
  },
});

/** Everything else needs a sign-in. The shell shows each open tab's view itself, so its children have no component. */
const shell = createRoute({
  getParentRoute: () => root,
  id: 'shell',
  component: ShellRoute,
  async beforeLoad({ location: { href, pathname, searchStr } }): Promise<{ here: Place | undefined }> {
    if (!credentials.current()) throw redirect({ to: '/login', search: { redirect: href }, replace: true });
    const [{ admit }] = await Promise.all([import('./signed-in'), Console.preload()]).catch(failStart);
    return { here: await admit({ href, pathname, search: parseSearch(searchStr) }) };
  },
});

function ShellRoute(): ReactNode {
  return <Console here={shell.useRouteContext().here} />;
}

const home = createRoute({
  getParentRoute: () => shell,
  path: '/',
  beforeLoad(): void {
    throw redirect({ to: '/dashboard', replace: true });
  },
});

const detour = createRoute({
  getParentRoute: () => shell,
  path: '/redirect/$',
  beforeLoad({ location }): void {
    throw redirect({ href: location.href.replace(/^\/redirect[/\\]*/, '/'), replace: true });
  },
});

const myNotices = createRoute({
  getParentRoute: () => shell,
  path: '/my-notice',
  // This only types the links to it. The view parses its own query, so the sign-in page need not load the schema.
  validateSearch: (search: SearchOf<typeof myNoticesView>) => search,
});

const page = <Path extends string>(path: Path) => createRoute({ getParentRoute: () => shell, path });
const serversRoutes = page('$');

// Named first: a route made inside `addChildren` would lose its types, and every link with it.
const children = [
  home,
  detour,
  page('/dashboard'),
  page('/profile'),
  myNotices,
  page('/401'),
  page('/404'),
  serversRoutes,
];
const signedIn = shell.addChildren(children);
const routeTree = root.addChildren([login, signedIn]);

export const createAppRouter = (history: RouterHistory = createHashHistory()) =>
  createRouter({ routeTree, history, parseSearch, stringifySearch, defaultErrorComponent: NotStarted });

export type AppRouter = ReturnType<typeof createAppRouter>;

declare module '@tanstack/react-router' {
  interface Register {
    router: AppRouter;
  }
  interface HistoryState {
    /** On the sign-in page: the user whose session ended on the page that `redirect` names. */
    leftBy?: string | undefined;
  }
}
