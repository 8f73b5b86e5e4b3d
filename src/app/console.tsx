import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from '@tanstack/react-router';
import { Suspense } from 'react';
import { RegistryContext } from '@/manage/registry';
import { restartSession } from '@/session/lifecycle';
import { queryClient } from '@/session/queries';
import { useSession } from '@/session/session';
import { Shell } from '@/shell/shell';
import type { Place } from '@/shell/tabs/tab-list';
import { editables } from './collections';
import { FirstPassword, registered, viewOf } from './views';

/** What a signed-in user sees. Its tabs and forms are state, so they end with the session. */
export function Console({ here }: { here: Place | undefined }) {
  const router = useRouter();
  const { me, routesGenerated } = useSession();
  if (!routesGenerated) return null;

  function enter() {
    restartSession();
    void router.invalidate();
  }

  return (
    <QueryClientProvider client={queryClient}>
      {me.mustChangePassword ? (
        <Suspense>
          <FirstPassword onChanged={enter} />
        </Suspense>
      ) : (
        <RegistryContext value={registered}>
          <Shell here={here} viewOf={viewOf} editables={editables} />
        </RegistryContext>
      )}
    </QueryClientProvider>
  );
}
