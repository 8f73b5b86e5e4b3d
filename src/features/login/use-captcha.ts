import { useCallback, useEffect, useState } from 'react';
import { authApi } from '#contract/auth';
import type { Result } from '#contract/endpoint';
import { call } from '@/api/client';

/** A picture is good for one try, so each failed sign-in calls `reload`. */
export function useCaptcha() {
  const [picture, setPicture] = useState<Result<typeof authApi.captcha>>();
  const [demanded, setDemanded] = useState(false);

  // If this fails, so will the sign-in, which then says why.
  const reload = useCallback(() => void call(authApi.captcha).then(setPicture, () => undefined), []);
  useEffect(reload, [reload]);

  const isNeeded = demanded || picture?.required !== false;
  return {
    picture: isNeeded ? picture : undefined,
    reload,
    demand: () => setDemanded(true),
    passwordRecovery: picture?.passwordRecovery,
  };
}
