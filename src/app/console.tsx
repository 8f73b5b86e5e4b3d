import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from '@tanstack/react-router';
import { type ReactNode, Suspense, useCallback, useEffect, useMemo } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { announce, onAnnouncement } from '@/api/channel';
import { isOffered } from '@/api/features';
import { chatComponent } from '@/features/chat/queries';
import { useUnreadCount } from '@/features/chat/unread';
import { Bell } from '@/features/notices/bell';
import { UrgentNotices } from '@/features/notices/urgent-notices';
import { registry } from '@/manage/registry';
import { useSession } from '@/session/session';
import { MenuNotesContext } from '@/shell/menu-notes';
import { Shell } from '@/shell/shell';
import type { Place } from '@/shell/tabs/tab-list';
import { restartSession } from '@/sync/lifecycle';
import { queryClient } from '@/sync/queries';
import { FirstPassword, viewOf } from './views';

/** Lets the user in once they have chosen a password, in this tab or another. */
function PasswordGate() {
  const router = useRouter();
  const enter = useCallback(() => {
    restartSession();
    void router.invalidate();
  }, [router]);

  useEffect(() => {
    const shown = new AbortController();
    onAnnouncement('password', enter, shown.signal);
    return () => shown.abort();
  }, [enter]);

  function onChanged() {
    announce('password');
    enter();
  }

  return (
    <Suspense>
      <FirstPassword onChanged={onChanged} />
    </Suspense>
  );
}

/** A component of its own, so that a new message renders the menu and not the whole console. */
function WithMenuNotes({ children }: { children: ReactNode }) {
  const count = useUnreadCount();
  const unserved = useStore(
    registry,
    useShallow(({ views }) => views.flatMap((view) => (isOffered(view) ? [] : view.components))),
  );
  const notes = useMemo(() => ({ unread: { [chatComponent]: count }, unserved }), [count, unserved]);
  return <MenuNotesContext value={notes}>{children}</MenuNotesContext>;
}

const tools = <Bell />;
const banner = <UrgentNotices />;

/** What a signed-in user sees. Its tabs and forms are state, so they end with the session. */
export function Console({ here }: { here: Place | undefined }) {
  const { me, routesGenerated } = useSession();
  if (!routesGenerated) return null;

  return (
    <QueryClientProvider client={queryClient}>
      {me.mustChangePassword ? (
        <PasswordGate />
      ) : (
        <WithMenuNotes>
          <Shell here={here} viewOf={viewOf} tools={tools} banner={banner} />
        </WithMenuNotes>
      )}
    </QueryClientProvider>
  );
}
