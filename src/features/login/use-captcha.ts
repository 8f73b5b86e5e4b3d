import { useEffect, useState } from 'react';
import type { Result } from '#contract/endpoint';
import { call } from '@/api/client';
import { earlyCalls } from '@/api/early-calls';
import { isTransient } from '@/api/errors';
import { lastOffer, noteOffer } from '@/session/provider-visit';

const askAgainMs = 5000;

/** A picture is good for one try, so each refused sign-in calls `reload`. It asks until the server answers. */
export function useCaptcha() {
  const [picture, setPicture] = useState<Result<typeof earlyCalls.captcha>>();
  const [demanded, setDemanded] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  const [isSettled, setSettled] = useState(false);
  const [asked, setAsked] = useState(0);
  const reload = () => setAsked((times) => times + 1);

  useEffect(() => {
    const asking = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    call(earlyCalls.captcha, {}, { signal: asking.signal })
      .then(setPicture, (error: unknown) => {
        // Nothing is said: if this fails, so will the sign-in, which then says why.
        if (!isTransient(error)) return;
        setFailed(true);
        timer = setTimeout(reload, askAgainMs);
      })
      .finally(() => asking.signal.aborted || setSettled(true));
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [asked]);

  useEffect(() => picture && noteOffer(picture.singleSignOn), [picture]);

  const isNeeded = demanded || picture?.required !== false;
  return {
    picture: isNeeded ? picture : undefined,
    reload,
    /** The server has said whether it wants a picture, or has failed to. */
    isSettled,
    provider: picture ? picture.singleSignOn : lastOffer(),
    demand: () => setDemanded(true),
    /** Whether the server can email a code. Undefined if it has no such call; taken for granted while it is away. */
    passwordRecovery: picture ? picture.passwordRecovery : hasFailed || undefined,
  };
}
