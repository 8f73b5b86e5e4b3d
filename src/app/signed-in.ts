import { redirect } from '@tanstack/react-router';
import { isTransient, SessionEnded } from '@/api/errors';
import { pageFor, registry, sources } from '@/manage/registry';
import { device } from '@/offline/device';
import { addressOfPage, findPage, isDirectory, landingOf, pageTree } from '@/session/pages';
import { mustSetUp, useSession } from '@/session/session';
import type { Place } from '@/shell/tabs/tab-list';
import { catchUpWithServer, openSession, resetUser } from '@/sync/lifecycle';
import { addressOf } from '@/ui/address';
import { loadEveryPart } from '@/ui/on-demand';
import type { Search } from '@/ui/tab';
import { forgetLeftPages, isAnothersPage } from './after-sign-in';
import { SetUp, parts, viewOf } from './views';

// The part of the guard that the sign-in page can do without, and so does not download.

export interface Target {
  href: string;
  pathname: string;
  search: Search;
}

async function generateRoutes({ href, pathname }: Target) {
  // Most pages lie at the name of their view, whose code can then travel beside the routes that say so.
  pageFor(`${pathname.slice(1) || 'dashboard'}/index`)
    ?.preload()
    .catch(() => undefined);
  try {
    await openSession(sources, () => import('@/features/records/register-types'));
  } catch (error) {
    // A server that is away or failing is no reason to sign anyone out. The route offers a retry.
    if (isTransient(error)) throw error;
    if (!(error instanceof SessionEnded)) await resetUser(error);
    throw redirect({ to: '/login', search: { redirect: href }, state: true, replace: true });
  }
  forgetLeftPages();
}

/** Reads the rows of a view that lists a collection, so that they come in the same frame as the shell. */
function prepareRows(component = '') {
  const listed = registry
    .getState()
    .editables.find(({ collection }) => collection.view.components.includes(component));
  return listed && device.getState().lists?.prepare(listed.collection.resource);
}

/** Returns the place of the tab to show; nothing for a path whose own route redirects. */
export async function admit(target: Target): Promise<Place | undefined> {
  // The one catch-all route looks paths up in the generated routes, so this same navigation can go on.
  const isStart = !useSession.getState().routesGenerated;
  if (isStart) await generateRoutes(target);
  if (isAnothersPage(useSession.getState().me.userId)) throw redirect({ to: '/', replace: true });
  if (mustSetUp(useSession.getState().me)) {
    await SetUp.preload();
    return undefined;
  }

  const { pathname, search } = target;
  if (pathname === '/' || /^\/redirect(\/|$)/.test(pathname)) return undefined;

  // Routes from the device may lack a page that was granted since.
  if (!findPage(pageTree(), pathname)) await catchUpWithServer();
  const page = findPage(pageTree(), pathname)?.page;
  if (!page) throw redirect({ to: '/404', replace: true });

  if (isDirectory(page)) {
    const landing = landingOf(pageTree(), page);
    throw redirect({
      href: landing ? addressOfPage(landing) : addressOf('/404'),
      replace: true,
    });
  }
  // A view that cannot be loaded says so inside its own tab.
  await Promise.allSettled([viewOf(page.component).preload(), isStart && prepareRows(page.component)]);
  return { path: pathname.replace(/\/$/, ''), search };
}

export async function loadEveryView() {
  const registered = registry
    .getState()
    .registrations.flatMap(({ Page, editable }) => [Page, editable?.Form]);
  await Promise.all([...registered, ...parts].flatMap((view) => view?.preload() ?? []));
  await loadEveryPart();
}
