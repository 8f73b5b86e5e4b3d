import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from '@tanstack/react-router';
import { Suspense, useCallback, useEffect } from 'react';
import { announce, onAnnouncement } from '@/api/channel';
import { Bell } from '@/features/notices/bell';
import { RegistryContext } from '@/manage/registry';
import { restartSession } from '@/session/lifecycle';
import { queryClient } from '@/session/queries';
import { useSession } from '@/session/session';
import { Shell } from '@/shell/shell';
import type { Place } from '@/shell/tabs/tab-list';
import { editables } from './collections';
import { FirstPassword, registered, viewOf } from './views';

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

/** What a signed-in user sees. Its tabs and forms are state, so they end with the session. */
export function Console({ here }: { here: Place | undefined }) {
  const { me, routesGenerated } = useSession();
  if (!routesGenerated) return null;

  return (
    <QueryClientProvider client={queryClient}>
      {me.mustChangePassword ? (
        <PasswordGate />
      ) : (
        <RegistryContext value={registered}>
          <Shell here={here} viewOf={viewOf} editables={editables} tools={<Bell />} />
        </RegistryContext>
      )}
    </QueryClientProvider>
  );
}
