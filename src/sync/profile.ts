import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { profileApi } from '#contract/profile';
import { call } from '@/api/client';
import { overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { useMe, useSession } from '@/session/session';
import { recheckAccount } from './lifecycle';
import { refetch, storedQuery } from './queries';

const profileQuery = storedQuery(['profile'], async (signal) => {
  const profile = await call(profileApi.read, {}, { signal });
  const { me } = useSession.getState();
  if (profile.nickname !== me.nickname || (profile.avatar ?? '') !== (me.avatar ?? '')) void recheckAccount();
  return profile;
});

export const reloadProfile = () => refetch(profileQuery);

/** The user's own record with their unsent changes. With `enabled` off, only what the device already has. */
export function useProfile({ enabled = true } = {}) {
  const { data: read, error } = useQuery({ ...profileQuery, enabled });
  const changes = useChangesAfter(read?.seen ?? 0, 'profile');
  const profile = useMemo(() => read && overlay([read.data], changes)[0], [read, changes]);
  return { profile, error };
}

/** The signed-in user's names and picture, as they last set them. */
export function useMyself() {
  const me = useMe();
  return useProfile({ enabled: false }).profile ?? me;
}
