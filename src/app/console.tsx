import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from '@tanstack/react-router';
import { type ReactNode, Suspense, useCallback, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { announce, onAnnouncement } from '@/api/channel';
import { isOffered } from '@/api/features';
import { chatComponent } from '@/features/chat/queries';
import { useUnreadCount } from '@/features/chat/unread';
import { Bell } from '@/features/notices/bell';
import { UrgentNotices } from '@/features/notices/urgent-notices';
import { registry } from '@/manage/registry';
import { mustSetUp, useSession } from '@/session/session';
import { MenuNotesContext } from '@/shell/menu-notes';
import { Shell } from '@/shell/shell';
import type { Place } from '@/shell/tabs/tab-list';
import { catchUpAfterFirstPage, restartSession } from '@/sync/lifecycle';
import { queryClient } from '@/sync/queries';
import { SetUp, viewOf } from './views';

/** Lets the user in once they have set up what they must, in this tab or another. */
function SetUpGate() {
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

  function onDone() {
    announce('password');
    enter();
  }

  return (
    <Suspense>
      <SetUp onDone={onDone} />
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

function ShellOrGate({ here }: { here: Place | undefined }) {
  const isDue = useSession(({ me }) => mustSetUp(me));
  // The gate stays until it is done: the account may be read again while it still shows the recovery codes.
  const [isHeld, setHeld] = useState(isDue);
  if (isDue && !isHeld) setHeld(true);
  useEffect(() => void catchUpAfterFirstPage(), []);

  if (isDue || isHeld) return <SetUpGate />;
  return (
    <WithMenuNotes>
      <Shell here={here} viewOf={viewOf} tools={tools} banner={banner} />
    </WithMenuNotes>
  );
}

/** What a signed-in user sees. Its tabs and forms are state, so they end with the session. */
export function Console({ here }: { here: Place | undefined }) {
  if (!useSession((session) => session.routesGenerated)) return null;

  return (
    <QueryClientProvider client={queryClient}>
      <ShellOrGate here={here} />
    </QueryClientProvider>
  );
}
